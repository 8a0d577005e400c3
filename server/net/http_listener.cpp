#include "server/net/http_listener.hpp"

#include <fmt/format.h>

namespace snakepit::server::http {
namespace {

const char* why_not_bound(std::error_code error) {
  if (error == asio::error::address_in_use)
    return "the port is taken. Stop the program that has it, or choose another with --http.";
  if (error == asio::error::access_denied) return "permission denied. Choose a port above 1023 with --http.";
  return "give --http an address of this machine, such as 127.0.0.1:9777.";
}

}  // namespace

HttpListener::HttpListener(EventLoop& loop, const Address& address, HttpOptions options) try
    : acceptor_(loop, address), server_(loop, options) {
} catch (const std::system_error& error) {
  throw std::runtime_error(
      fmt::format("cannot serve HTTP on {}: {}", to_string(address), why_not_bound(error.code())));
}

void HttpListener::start(Handler handler) {
  acceptor_.start({.on_connection = [this, handler = std::move(handler)](
                                        auto transport) { server_.serve(std::move(transport), handler); },
                   .free_a_slot = [this] { return server_.free_a_slot(); }});
}

}  // namespace snakepit::server::http
