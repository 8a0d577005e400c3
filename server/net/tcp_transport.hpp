// A TCP connection with one backlog, and optional TLS and WebSocket filters. All calls are on its socket's
// thread.
#pragma once

#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include "common/base/address.hpp"
#include "common/net/polled_socket.hpp"
#include "common/tls/tls_filter.hpp"
#include "common/websocket/websocket_filter.hpp"
#include "server/runtime/transport.hpp"

namespace snakepit::server {

class TcpTransport final : public Transport,
                           public PolledSocket,
                           public std::enable_shared_from_this<TcpTransport> {
 public:
  // Takes over the descriptor of a connected socket.
  TcpTransport(asio::io_context& context, int descriptor, Address peer);

  // Starts reading, or gives what is read from now on to another handler.
  void set_handler(StreamHandler& handler);
  // Each applies to all bytes from now on. `already_read` is passed through the new filter to the handler.
  void add_tls(const std::shared_ptr<SSL_CTX>& context, std::string_view already_read);
  void add_websocket(std::string_view already_read);
  // Continues the connection on another thread, as a new transport with no handler. Null if it is closed.
  std::shared_ptr<TcpTransport> move_to(asio::io_context& context);
  // Closes at once.
  void abort();

  void send(std::string_view bytes) override;
  std::size_t backlog() const override { return backlog_.size(); }
  void close() override;
  void ignore_input() override { handler_ = nullptr; }
  std::string peer() const override { return to_string(peer_); }

  const Address& peer_address() const { return peer_; }
  // For a client behind a proxy.
  void set_peer_address(Address peer) {
    peer_ = std::move(peer);
    peer_was_set_ = true;
  }
  bool peer_was_set() const { return peer_was_set_; }
  const TlsFilter* tls() const { return tls_.get(); }

 private:
  void on_readable() override;
  void on_writable() override;
  void start_watching();
  void receive_from_socket(std::string_view bytes);
  void receive_decrypted(std::string_view bytes);
  void end_input();
  void encrypt_and_write(std::string_view bytes);
  void write(std::string_view bytes);
  void end_output();

  // What send() reads comes first, to share cache lines.
  std::unique_ptr<WebSocketFilter> websocket_;
  std::unique_ptr<TlsFilter> tls_;
  std::string backlog_;
  StreamHandler* handler_ = nullptr;
  enum class Input : std::uint8_t { NotStarted, Open, Ended } input_ = Input::NotStarted;
  int reads_discarded_ = 0;
  bool peer_was_set_ = false;
  Address peer_;
};

}  // namespace snakepit::server
