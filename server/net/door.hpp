// Accepts connections, asks the gate about each, and deals those that get in to the tick threads in turn.
#pragma once

#include "common/protocol/address.hpp"
#include "server/net/event_thread.hpp"
#include "server/net/handshakes.hpp"

namespace snakepit {

class Node;

// Throws std::runtime_error with a line that says what to do.
asio::ip::tcp::acceptor listen_on(asio::io_context& context, const Address& address);

Address address_of(const asio::ip::tcp::endpoint& endpoint);

// All calls are on the thread that runs `context`, which is the acceptor's.
class Door {
 public:
  // Starts accepting. `tls` may be null.
  Door(asio::io_context& context, asio::ip::tcp::acceptor acceptor, const TlsCredentials* tls, Node& node,
       std::deque<EventThread>& threads);
  ~Door() { close(); }

  // Drops those who are not yet in.
  void close();

 private:
  void await();
  void accept_some();
  void pause();
  void pause_for_want(int error);
  void meet(int descriptor);
  void seat(int descriptor, Gate::Pass pass, std::optional<TlsSession> session);
  std::optional<Socket> socket_in(asio::io_context& context, int descriptor) const;

  asio::io_context& context_;
  asio::ip::tcp::acceptor acceptor_;
  asio::ip::tcp protocol_;
  Node& node_;
  std::deque<EventThread>& threads_;
  std::uint32_t next_thread_ = 0;
  asio::steady_timer pause_;
  Farewells farewells_;
  std::optional<Handshakes> handshakes_;

  int accepted_ = -1;  // It waits here while there is no descriptor for it outside the reserve.
  asio::ip::tcp::endpoint peer_;
  Ration warnings_{Seconds(60), 1};
  Ration log_lines_{Seconds(1), 20};
};

}  // namespace snakepit
