// One connection as a stream of bytes, whatever carries it. Tests hand the server a fake.
#pragma once

#include <string>
#include <string_view>

namespace snakepit::server {

// None of these calls the StreamHandler before it returns.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual void send(std::string_view bytes) = 0;
  // Bytes that send() has accepted and the kernel has not.
  virtual std::size_t backlog() const = 0;
  // Gives the backlog a moment to be sent. The handler is not called after this.
  virtual void close() = 0;
  // Leaves the connection open until close(), but the handler is not called after this.
  virtual void ignore_input() = 0;
  // The client's address, for the log.
  virtual std::string peer() const = 0;
};

class StreamHandler {
 public:
  virtual ~StreamHandler() = default;

  virtual void on_bytes(std::string_view bytes) = 0;
  // The backlog is empty again.
  virtual void on_drained() {}
  // The peer has closed the connection, or it has failed.
  virtual void on_end() = 0;
};

}  // namespace snakepit::server
