// A shell command with pipes to its input, output and errors. No call blocks past its deadline.
#pragma once

#include <sys/types.h>

#include <string>

#include "common/base/time.hpp"

namespace snakepit::client::bot::entries {

class ChildProcess {
 public:
  // Throws std::system_error. SIGPIPE must be ignored.
  explicit ChildProcess(const std::string& command);
  // Closes its input, gives it a moment to exit, and kills its process group.
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // The caller appends to the first, and takes from the others.
  std::string input;
  std::string output;
  std::string errors;

  // Waits until some bytes can move or the deadline has passed, and moves them.
  void transfer(Time deadline);
  bool output_closed() const { return output_.descriptor < 0; }
  // Such as "exited with status 1", for a process that has closed its output.
  std::string how_it_ended();

 private:
  struct Pipe {
    int descriptor = -1;

    ~Pipe() { close(); }
    void close();
    void read_into(std::string& text);
  };

  void kill_group() const;

  Pipe input_;
  Pipe output_;
  Pipe errors_;
  pid_t id_ = 0;
  // A shell that leads the command's process group, and kills the group when the pipe closes. So the command
  // ends with this program, even if this one is killed.
  pid_t guard_ = 0;
  Pipe guard_pipe_;
};

}  // namespace snakepit::client::bot::entries
