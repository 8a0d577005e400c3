// The built programs, run as a user would run them.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "common/protocol/basics.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit {

using Arguments = std::vector<std::string>;

// Generous: it only ends a test that has already failed.
constexpr Duration kPatience = Seconds(60);

// Polls until the condition holds. False if patience ran out.
bool eventually(const std::function<bool()>& condition, Duration patience = kPatience);

std::string built(std::string_view program);

class Process {
 public:
  // `environment` holds NAME=value to add. HOME and the XDG folders are a scratch folder unless it sets them.
  explicit Process(const Arguments& command, const Arguments& environment = {}, std::string_view input = {});
  ~Process();  // Kills it if it still runs.

  pid_t id() const { return id_; }
  void signal(int number) const;
  bool running();
  // The exit status, 128 + the signal that ended it, or -1 if it will not end.
  int wait();

  std::string output() const { return contents_of(files_ / "stdout"); }
  std::string errors() const { return contents_of(files_ / "stderr"); }

 private:
  Scratch files_;
  pid_t id_ = 0;
  int status_ = -1;
};

// A snakepit-server on a free loopback port, with a store of its own.
class Server {
 public:
  explicit Server(Arguments flags = {}, Arguments environment = {});

  // Starts it again on the same port and store. It must have ended.
  void restart();
  void kill();

  const std::string& address() const { return address_; }
  std::string port() const { return address_.substr(address_.find(':') + 1); }
  const Scratch& data() const { return data_; }
  Process& process() { return *process_; }

 private:
  Arguments flags_;
  Arguments environment_;
  Scratch data_;
  std::string address_ = "127.0.0.1:0";
  std::unique_ptr<Process> process_;
};

}  // namespace snakepit
