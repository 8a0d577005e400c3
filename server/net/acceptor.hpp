// Accepts connections, asks the gate about each, and deals those that get in to the tick threads in turn.
#pragma once

#include "common/base/address.hpp"
#include "server/net/event_thread.hpp"
#include "server/net/handshakes.hpp"

namespace snakepit::server {

class Server;

// Throws std::runtime_error with a line that says what to do.
asio::ip::tcp::acceptor listen_on(asio::io_context& context, const Address& address);

Address address_of(const asio::ip::tcp::endpoint& endpoint);

// All calls are on the thread that runs `context`, which is the acceptor's.
class Acceptor {
 public:
  // Starts accepting. `tls` may be null.
  Acceptor(asio::io_context& context, asio::ip::tcp::acceptor acceptor, const TlsCredentials* tls,
           Server& node, std::deque<EventThread>& threads);
  ~Acceptor() { close(); }

  // Drops those who are not yet in.
  void close();

 private:
  void await();
  void accept_some();
  void pause();
  void pause_for_want(int error);
  void meet(int descriptor);
  void seat(int descriptor, Admission::Pass pass, std::optional<TlsSession> session);
  std::optional<Socket> socket_in(asio::io_context& context, int descriptor) const;

  asio::io_context& context_;
  asio::ip::tcp::acceptor acceptor_;
  asio::ip::tcp protocol_;
  Server& node_;
  std::deque<EventThread>& threads_;
  std::uint32_t next_thread_ = 0;
  asio::steady_timer pause_;
  LingeringClose farewells_;
  std::optional<Handshakes> handshakes_;

  int accepted_ = -1;  // It waits here while there is no descriptor for it outside the reserve.
  asio::ip::tcp::endpoint peer_;
  RateLimiter warnings_;
  RateLimiter log_lines_;
};

}  // namespace snakepit::server
