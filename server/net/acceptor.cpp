#include "server/net/acceptor.hpp"

#include <fcntl.h>
#include <spdlog/spdlog.h>

namespace snakepit::server {
namespace {

using asio::ip::tcp;

constexpr Duration kAcceptPause = Millis(100);
constexpr int kAcceptsInARow = 32;

tcp::endpoint resolve(asio::io_context& context, const Address& address) {
  return *tcp::resolver(context)
              .resolve(address.host, std::to_string(address.port), tcp::resolver::passive)
              .begin();
}

Address address_of(const tcp::endpoint& endpoint) {
  return {endpoint.address().to_string(), endpoint.port()};
}

}  // namespace

Acceptor::Acceptor(EventLoop& loop, const Address& address)
    : context_(loop.context()),
      acceptor_(context_, resolve(context_, address), true),
      address_(address_of(acceptor_.local_endpoint())),
      pause_timer_(loop.make_timer()) {
  acceptor_.non_blocking(true);
}

void Acceptor::start(Options options) {
  options_ = std::move(options);
  await_connections();
}

void Acceptor::close() {
  std::error_code ignored;
  acceptor_.close(ignored);
  if (accepted_ >= 0) ::close(std::exchange(accepted_, -1));
}

void Acceptor::await_connections() {
  acceptor_.async_wait(tcp::acceptor::wait_read, [this](std::error_code error) {
    if (error != asio::error::operation_aborted) accept_some();
  });
}

void Acceptor::accept_some() {
  if (!acceptor_.is_open()) return;
  const int lowest = options_.lowest_descriptor();
  for (int i = 0; i < kAcceptsInARow; ++i) {
    if (accepted_ < 0) {
      auto size = static_cast<socklen_t>(accepted_peer_.capacity());
      accepted_ = accept4(acceptor_.native_handle(), accepted_peer_.data(), &size, SOCK_CLOEXEC);
      if (accepted_ < 0 && (errno == EAGAIN || errno == ECONNABORTED || errno == EINTR)) break;
      if (accepted_ < 0) return warn_and_pause(errno);
    }
    if (!options_.free_a_slot()) return pause();
    if (accepted_ < lowest) {
      const int higher = fcntl(accepted_, F_DUPFD_CLOEXEC, lowest);
      if (higher < 0) return warn_and_pause(errno == EINVAL ? EMFILE : errno);
      ::close(std::exchange(accepted_, higher));
    }
    options_.on_connection(
        std::make_shared<TcpTransport>(context_, std::exchange(accepted_, -1), address_of(accepted_peer_)));
  }
  await_connections();
}

void Acceptor::pause() {
  pause_timer_->set(Clock::now() + kAcceptPause, [this] { accept_some(); });
}

void Acceptor::warn_and_pause(int error) {
  if (warnings_.take({1, Seconds(60)}, Clock::now())) {
    spdlog::warn("not accepting connections for now: {}{}", std::generic_category().message(error),
                 error == EMFILE ? ". Raise the hard limit on open files (ulimit -Hn)" : "");
  }
  pause();
}

}  // namespace snakepit::server
