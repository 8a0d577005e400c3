// A port that serves only HTTP: the one that --http names. All calls are on the event loop's thread.
#pragma once

#include "server/net/acceptor.hpp"
#include "server/net/http_server.hpp"

namespace snakepit::server::http {

class HttpListener {
 public:
  // Takes the port. Throws std::runtime_error with a line that says what to do.
  HttpListener(EventLoop& loop, const Address& address, HttpOptions options);

  const Address& address() const { return acceptor_.address(); }
  void start(Handler handler);

 private:
  Acceptor acceptor_;
  HttpServer server_;
};

}  // namespace snakepit::server::http
