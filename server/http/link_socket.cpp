#include "server/http/link_socket.hpp"

#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/crypto.hpp"

#include <asio/read.hpp>
#include <asio/write.hpp>

namespace snakepit::server::http {
namespace {

using Local = asio::local::stream_protocol;

Local::endpoint endpoint_for(const Address& http) {
  return {std::string(1, '\0') + "snakepit-admin-" + to_hex(digest(to_string(http)).substr(0, 16))};
}

bool is_operator(Local::socket& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket.native_handle(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         (peer.uid == 0 || peer.uid == geteuid());
}

}  // namespace

LinkSocket::LinkSocket(EventLoop& loop, const Address& http, std::function<std::string()> new_code)
    : acceptor_(loop.context(), endpoint_for(http)),
      retry_timer_(loop.make_timer()),
      new_code_(std::move(new_code)) {
  accept();
}

void LinkSocket::accept() {
  acceptor_.async_accept([this](std::error_code error, Local::socket socket) {
    if (error == asio::error::operation_aborted) return;
    // Such as when the process is out of descriptors.
    if (error) return retry_timer_->set(Clock::now() + Seconds(1), [this] { accept(); });
    // A new socket's buffer takes a code without blocking.
    if (is_operator(socket)) asio::write(socket, asio::buffer(new_code_()), error);
    accept();
  });
}

std::string fetch_admin_link(const Address& http) {
  constexpr std::size_t kMaxCodeBytes = 64;
  asio::io_context context;
  Local::socket socket(context);
  std::error_code error;
  socket.connect(endpoint_for(http), error);
  if (error) {
    throw std::runtime_error(
        fmt::format("no server on this machine has --http {}. Run this beside the server, with its settings.",
                    to_string(http)));
  }
  std::string code;
  bool answered = false;
  asio::async_read(socket, asio::dynamic_buffer(code, kMaxCodeBytes),
                   [&](std::error_code, std::size_t) { answered = true; });
  context.run_for(Seconds(4));
  if (!answered) throw std::runtime_error("the server does not answer.");
  if (code.empty() || code.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw std::runtime_error("the server gives links only to its own user and to root.");
  const bool any_address = http.host == "0.0.0.0" || http.host == "::";
  return fmt::format("http://{}/admin#link={}", to_string({any_address ? "localhost" : http.host, http.port}),
                     code);
}

}  // namespace snakepit::server::http
