// HTTP connections, bounded in number, bytes and time. All calls are on the event loop's thread.
#pragma once

#include <list>

#include "server/net/http_filter.hpp"
#include "server/net/lingering_close.hpp"
#include "server/runtime/executor.hpp"

namespace snakepit::server::http {

class HttpConnection;
// Must respond, now or later, or detach the connection, or throw Failure.
using Handler = std::function<void(const Request&, HttpConnection&)>;

struct HttpOptions {
  std::size_t max_connections = 128;  // Past this, the oldest connection that waits for its peer is closed.
  Duration timeout = Seconds(5);      // To send a request, and again to read the reply.
  int requests_per_connection = 1;
  Reply (*error_reply)(int status, const std::string& sentence) = text_reply;
};

class HttpServer {
 public:
  HttpServer(Executor& executor, HttpOptions options) : executor_(executor), options_(options) {}

  // False if it is full and every connection waits for a handler.
  bool free_a_slot();
  // The handler, and whatever it owns, lasts as long as the connection.
  void serve(std::shared_ptr<TcpTransport> transport, Handler handler, std::string_view already_read = {});

 private:
  friend class HttpConnection;

  Executor& executor_;
  HttpOptions options_;
  LingeringClose lingering_;
  std::list<std::shared_ptr<HttpConnection>> connections_;  // Oldest first.
};

class HttpConnection final : public StreamHandler, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(HttpServer& server, std::shared_ptr<TcpTransport> transport, Handler handler);
  ~HttpConnection() override;

  const Address& peer_address() const { return transport_->peer_address(); }
  bool had_proxy_header() const { return transport_->peer_was_set(); }
  bool encrypted() const { return transport_->tls() != nullptr; }

  void close_after_reply() { requests_left_ = 0; }
  void respond(Reply reply);
  // For a reply that comes later. It does nothing if the connection has closed by then.
  Respond responder();

  struct Detached {
    std::shared_ptr<TcpTransport> transport;
    std::string already_read;  // What followed the request.
  };
  // Ends HTTP on this connection, for an upgrade. Give the transport a new handler, or move it, at once.
  Detached detach();

  void on_bytes(std::string_view bytes) override;
  void on_drained() override;
  void on_end() override;

 private:
  friend class HttpServer;
  enum class State { Reading, Handling, Sending, Closed };

  void await_request();
  void fail(const Failure& failure);
  void restart_timer();
  void close();
  void leave_server();

  HttpServer& server_;
  std::list<std::shared_ptr<HttpConnection>>::iterator position_;
  std::shared_ptr<TcpTransport> transport_;
  Handler handler_;
  std::unique_ptr<Timer> timer_;
  State state_ = State::Reading;
  std::optional<HttpFilter> filter_;
  std::string after_request_;
  int requests_left_;  // After the current one.
};

}  // namespace snakepit::server::http
