// How `admin-link` gets a one-time code from the running server with no secret: over an abstract Unix socket,
// which needs no file, and on which the kernel says who is asking.
#pragma once

#include <functional>

#include "common/base/address.hpp"
#include "server/net/event_loop.hpp"

#include <asio/local/stream_protocol.hpp>

namespace snakepit::server::http {

class LinkSocket {
 public:
  // `http` is the --http address, with the port that was bound. Gives a code to root and to the server's own
  // user. Throws std::system_error.
  LinkSocket(EventLoop& loop, const Address& http, std::function<std::string()> new_code);

 private:
  void accept();

  asio::local::stream_protocol::acceptor acceptor_;
  std::unique_ptr<Timer> retry_timer_;
  std::function<std::string()> new_code_;
};

// The link for a browser. Throws std::runtime_error with a line that says what to do.
std::string fetch_admin_link(const Address& http);

}  // namespace snakepit::server::http
