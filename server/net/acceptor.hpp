// A listening socket. All calls are on its event loop's thread.
#pragma once

#include "common/base/rate_limiter.hpp"
#include "server/net/event_loop.hpp"
#include "server/net/tcp_transport.hpp"

namespace snakepit::server {

class Acceptor {
 public:
  struct Options {
    std::function<void(std::shared_ptr<TcpTransport>)> on_connection;
    // While this is false, new connections wait in the kernel's queue.
    std::function<bool()> free_a_slot = [] { return true; };
    // Connections get no descriptor below this number, which keeps those free for other uses.
    std::function<int()> lowest_descriptor = [] { return 0; };
  };

  // Binds and listens, but accepts nothing yet. Throws std::system_error.
  Acceptor(EventLoop& loop, const Address& address);
  ~Acceptor() { close(); }

  // With the port that was picked for 0.
  const Address& address() const { return address_; }
  void start(Options options);
  void close();

 private:
  void await_connections();
  void accept_some();
  void pause();
  void warn_and_pause(int error);

  asio::io_context& context_;
  asio::ip::tcp::acceptor acceptor_;
  Address address_;
  Options options_;
  std::unique_ptr<Timer> pause_timer_;
  int accepted_ = -1;  // A connection waits here until there is room and a descriptor for it.
  asio::ip::tcp::endpoint accepted_peer_;
  RateLimiter warnings_;
};

}  // namespace snakepit::server
