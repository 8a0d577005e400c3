// Runs the snakepit-server that lies beside this program. It stops with this object, or if the program dies.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <future>
#include <string>
#include <vector>

#include "common/base/address.hpp"

namespace snakepit::client {

std::filesystem::path server_program();

class ServerProcess {
 public:
  // Returns once the server listens. Call it on the main thread: the server stops when the calling thread
  // ends. Throws std::runtime_error with one line.
  explicit ServerProcess(std::vector<std::string> arguments);
  ~ServerProcess() { stop(); }
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;

  // On loopback.
  const Address& address() const { return address_; }

 private:
  void stop();

  pid_t process_ = 0;
  Address address_;
  std::future<void> log_reader_;  // Ready once the server has closed its log.
};

}  // namespace snakepit::client
