// A socket as cpp-httplib reads and writes it. The library's own stream would take a line of any length, for
// as long as bytes trickle in.
#pragma once

#include <httplib.h>
#include <poll.h>

#include <atomic>

#include "server/http/listener.hpp"

namespace snakepit::server::http {

class PeerStream final : public httplib::Stream {
 public:
  PeerStream(int socket, Duration patience)
      : socket_(socket), patience_(patience), deadline_(Clock::now() + patience) {}
  PeerStream(const PeerStream&) = delete;
  ~PeerStream() { close(socket_); }  // NOLINT(modernize-use-override): see below.

  // These two are for other threads.
  bool waits_for_peer() const { return waiting_; }
  void cut(int how) const { shutdown(socket_, how); }

  // Closing a socket with bytes unread resets it, and the peer may lose the reply.
  void finish() {
    shutdown(socket_, SHUT_WR);
    unread_allowance_ = kMaxDrainedBytes;
    for (std::array<char, 4096> ignored{}; read(ignored.data(), ignored.size()) > 0;) continue;
  }

  std::string ip() const {
    sockaddr_storage peer{};
    socklen_t size = sizeof peer;
    std::array<char, NI_MAXHOST> text{};
    auto* address = reinterpret_cast<sockaddr*>(&peer);
    if (getpeername(socket_, address, &size) == 0)
      getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    return text.data();
  }

  // Releases of the library differ in which of these they declare, so none says `override`.
  // NOLINTBEGIN(modernize-use-override)
  ssize_t read(char* bytes, std::size_t size) {
    if (unread_allowance_ == 0) return -1;
    const ssize_t count =
        patiently(POLLIN, [&] { return recv(socket_, bytes, std::min(size, unread_allowance_), 0); });
    if (count > 0) unread_allowance_ -= count;
    return count;
  }

  ssize_t write(const char* bytes, std::size_t size) {
    if (!std::exchange(replying_, true)) deadline_ = Clock::now() + patience_;
    return patiently(POLLOUT, [&] { return send(socket_, bytes, size, MSG_NOSIGNAL); });
  }

  bool is_readable() const { return true; }
  bool is_writable() const { return true; }
  bool wait_readable() const { return true; }
  bool wait_writable() const { return true; }
  time_t duration() const { return 0; }
  void get_remote_ip_and_port(std::string&, int&) const {}
  void get_local_ip_and_port(std::string&, int&) const {}
  // Not the real one: a build of the library that uses select() refuses descriptors past 1023.
  socket_t socket() const { return INVALID_SOCKET; }
  // NOLINTEND(modernize-use-override)

 private:
  static constexpr std::size_t kMaxDrainedBytes = 1 << 20;

  template <typename Transfer>
  ssize_t patiently(short event, const Transfer& transfer) {
    while (true) {
      const ssize_t count = transfer();
      if (count >= 0 || errno != EAGAIN) return count;
      const Millis left = std::chrono::ceil<Millis>(deadline_ - Clock::now());
      if (left <= Millis(0)) return -1;
      pollfd wanted{socket_, event};
      waiting_ = true;
      poll(&wanted, 1, static_cast<int>(left.count()));
      waiting_ = false;
    }
  }

  const int socket_;  // Non-blocking.
  const Duration patience_;
  Time deadline_;
  std::size_t unread_allowance_ = kMaxRequestBytes;
  bool replying_ = false;
  std::atomic<bool> waiting_ = false;
};

}  // namespace snakepit::server::http
