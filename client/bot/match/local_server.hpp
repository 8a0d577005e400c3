// A snakepit-server for one contest: on a free loopback port, with no store, and gone when this program is.
#pragma once

#include <sys/types.h>

#include <thread>

#include "common/base/address.hpp"

namespace snakepit::client::bot {

class LocalServer {
 public:
  // Call it on the main thread. Throws std::runtime_error with a line that says what to do.
  explicit LocalServer(int threads);
  ~LocalServer() { stop(); }

  const Address& address() const { return address_; }

 private:
  void stop();

  pid_t process_ = 0;
  Address address_;
  std::thread log_reader_;
};

}  // namespace snakepit::client::bot
