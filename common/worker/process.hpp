// One worker, seen from outside: a confined process with no files, sockets, variables or children.
#pragma once

#include <sys/types.h>

#include <stdexcept>
#include <stop_token>
#include <string>

#include "common/base/time.hpp"
#include "jobs.pb.h"

namespace snakepit::worker {

struct Launch {
  std::string program = "/proc/self/exe";  // Its main() calls serve_if_worker().
  bool lowest_priority = false;
};

// No worker can be started or confined. The message is a sentence.
class Unavailable : public std::runtime_error {
  using std::runtime_error::runtime_error;
};
// The worker was ended from outside, so the same job may yet succeed.
class Killed : public std::runtime_error {
  using std::runtime_error::runtime_error;
};
// The job brought the worker down, or ran it past its processor time.
class Crashed : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The program must ignore SIGPIPE. The worker ends with the thread that made it.
class Process {
 public:
  explicit Process(Launch launch) : launch_(std::move(launch)) {}
  ~Process() { end(); }
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // Starts the worker, unless it is running. Throws Unavailable or Killed.
  void start();
  // Blocks. Throws any of the three above, or std::invalid_argument for a job that the worker refuses. A stop
  // kills the worker.
  jobs::Reply call(const jobs::Request& request, Seconds processor_time, const std::stop_token& stop);

  pid_t pid() const { return pid_; }

 private:
  void spawn();
  void limit_processor_time(Seconds more) const;
  // Returns its wait status.
  int end();
  [[noreturn]] void fail();

  Launch launch_;
  pid_t pid_ = 0;
  int requests_ = -1;
  int replies_ = -1;
};

}  // namespace snakepit::worker
