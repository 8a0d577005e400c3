// A non-blocking socket that is told when it is ready. Asio 1.22 would follow each read with a second, empty
// one, and allocate for both. So these sockets have an epoll set of their own, and Asio watches only that.
#pragma once

#include <asio/io_context.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace snakepit {

// All calls are on the context's thread.
class PolledSocket {
 public:
  PolledSocket(asio::io_context& context, int descriptor) : descriptor_(descriptor), context_(context) {}
  virtual ~PolledSocket();
  PolledSocket(const PolledSocket&) = delete;
  PolledSocket& operator=(const PolledSocket&) = delete;

  // Opens the context's epoll set now, while a descriptor is sure to be free.
  static void prepare(asio::io_context& context);

 protected:
  // Each comes once for a change, and may come with nothing to do.
  virtual void on_readable() = 0;
  virtual void on_writable() = 0;

  // The context keeps `self` alive until unwatch(). If it is watched already, what is ready is reported
  // again. False if the kernel will watch no more sockets.
  bool watch(std::shared_ptr<PolledSocket> self);
  void unwatch();
  // The caller owns the descriptor from now on. -1 if it has been released before.
  int release();

  // Nothing once the stream has ended or failed. If more may be waiting, on_readable() comes again.
  std::optional<std::string_view> read_some(std::span<char> buffer);
  // After a failure all bytes count as written, and the next read reports it.
  std::size_t write_some(std::string_view bytes) const;

  int descriptor() const { return descriptor_; }
  asio::io_context& context() const { return context_; }

 private:
  class Poller;

  int descriptor_;
  bool peer_has_closed_ = false;
  Poller* poller_ = nullptr;  // While it is watched.
  asio::io_context& context_;
};

}  // namespace snakepit
