#include "common/net/polled_socket.hpp"

#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>

#include <array>
#include <utility>
#include <vector>

namespace snakepit {

class PolledSocket::Poller final : public asio::io_context::service {
 public:
  static inline asio::io_context::id id;

  explicit Poller(asio::io_context& context)
      : service(context), epoll_(context, epoll_create1(EPOLL_CLOEXEC)) {
    await_events();
  }

  bool control(int operation, int descriptor) {
    epoll_event wanted{EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.fd = descriptor}};
    return epoll_ctl(epoll_.native_handle(), operation, descriptor, &wanted) == 0;
  }

  std::shared_ptr<PolledSocket>& slot_of(std::size_t descriptor) {
    if (descriptor >= sockets_.size()) sockets_.resize(descriptor + 1);
    return sockets_[descriptor];
  }

 private:
  void shutdown() override {
    for (const auto& socket : std::exchange(sockets_, {})) {
      if (socket) socket->poller_ = nullptr;
    }
  }

  void await_events() {
    epoll_.async_wait(asio::posix::descriptor_base::wait_read, [this](std::error_code cancelled) {
      if (!cancelled) dispatch();
    });
  }

  // All that is ready, so that a turn is read before the tick that it is for. A socket gets one read a round.
  void dispatch() {
    events_.resize(std::max<std::size_t>(sockets_.size(), 1));
    const int count = epoll_wait(epoll_.native_handle(), events_.data(), static_cast<int>(events_.size()), 0);
    for (int index = 0; index < count; ++index) {
      if (index + 1 < count) __builtin_prefetch(sockets_[events_[index + 1].data.fd].get());
      const epoll_event event = events_[index];
      const std::shared_ptr<PolledSocket> socket = sockets_[event.data.fd];
      if (!socket) continue;
      if ((event.events & (EPOLLRDHUP | EPOLLHUP | EPOLLERR)) != 0) socket->peer_has_closed_ = true;
      if ((event.events & (EPOLLOUT | EPOLLHUP | EPOLLERR)) != 0) socket->on_writable();
      if ((event.events & ~EPOLLOUT) != 0 && socket->poller_ != nullptr) socket->on_readable();
    }
    await_events();
  }

  asio::posix::stream_descriptor epoll_;
  std::vector<std::shared_ptr<PolledSocket>> sockets_;  // By descriptor.
  std::vector<epoll_event> events_;
};

void PolledSocket::prepare(asio::io_context& context) { asio::use_service<Poller>(context); }

PolledSocket::~PolledSocket() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

bool PolledSocket::watch(std::shared_ptr<PolledSocket> self) {
  if (poller_ != nullptr) return poller_->control(EPOLL_CTL_MOD, descriptor_);
  auto& poller = asio::use_service<Poller>(context_);
  if (!poller.control(EPOLL_CTL_ADD, descriptor_)) return false;
  poller_ = &poller;
  poller.slot_of(descriptor_) = std::move(self);
  return true;
}

void PolledSocket::unwatch() {
  Poller* poller = std::exchange(poller_, nullptr);
  if (poller == nullptr) return;
  poller->control(EPOLL_CTL_DEL, descriptor_);
  // The caller may be one of this object's own functions.
  asio::post(context_, [last_owner = std::move(poller->slot_of(descriptor_))] {});
}

int PolledSocket::release() {
  unwatch();
  return std::exchange(descriptor_, -1);
}

std::optional<std::string_view> PolledSocket::read_some(std::span<char> buffer) {
  const ssize_t size = recv(descriptor_, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size < 0 && errno == EAGAIN) return std::string_view();
  if (size <= 0) return std::nullopt;
  // Events are edge-triggered, so this asks for another for what is left.
  if (size == std::ssize(buffer) || peer_has_closed_) poller_->control(EPOLL_CTL_MOD, descriptor_);
  return std::string_view(buffer.data(), size);
}

std::size_t PolledSocket::write_some(std::string_view bytes) const {
  const ssize_t written = ::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  return written >= 0 ? written : errno == EAGAIN ? 0 : bytes.size();
}

}  // namespace snakepit
