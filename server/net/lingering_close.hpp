// Last words to peers that are turned away before they reach a tick thread.
#pragma once

#include "server/net/tcp_transport.hpp"

#include <asio/steady_timer.hpp>
#include <deque>

namespace snakepit::server {

// Closing at once would reset the connection when the peer's Hello came, and it might never read why. So the
// latest few sockets stay open for a moment.
class LingeringClose {
 public:
  explicit LingeringClose(asio::io_context& context) : timer_(context) {}

  // `bytes` are few enough for a new socket to take whole.
  void say(Socket socket, std::string_view bytes) {
    std::error_code gone;
    socket.non_blocking(true, gone);
    socket.write_some(asio::buffer(bytes), gone);
    socket.shutdown(Socket::shutdown_send, gone);
    if (lingering_.size() == kMost) close_oldest();
    lingering_.emplace_back(Clock::now() + kMoment, std::move(socket));
    if (lingering_.size() == 1) await_oldest();
  }

 private:
  static constexpr std::size_t kMost = 64;
  static constexpr Duration kMoment = Seconds(1);

  void await_oldest() {
    timer_.expires_at(lingering_.front().first);
    timer_.async_wait([this](std::error_code cancelled) {
      if (cancelled) return;
      while (!lingering_.empty() && lingering_.front().first <= Clock::now()) close_oldest();
      if (!lingering_.empty()) await_oldest();
    });
  }

  void close_oldest() {
    std::array<char, 4096> unread{};
    std::error_code gone;
    lingering_.front().second.read_some(asio::buffer(unread), gone);
    lingering_.pop_front();
  }

  asio::steady_timer timer_;
  std::deque<std::pair<Time, Socket>> lingering_;
};

}  // namespace snakepit::server
