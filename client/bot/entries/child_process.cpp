#include "client/bot/entries/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

namespace snakepit::client::bot::entries {
namespace {

constexpr Duration kTimeToExit = Millis(200);

// Returns an error number. With `group` 0, the child leads a new process group.
int spawn_shell(const std::string& command, const std::array<int, 3>& streams, pid_t group, pid_t& id) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  // Python would hold back what it prints to a pipe.
  const std::string script = "export PYTHONUNBUFFERED=1; " + command;
  const std::array<const char*, 4> arguments{"sh", "-c", script.c_str(), nullptr};
  const int error =
      posix_spawn(&id, "/bin/sh", &actions, &attributes, const_cast<char**>(arguments.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

ChildProcess::ChildProcess(const std::string& command) {
  const auto connect = [](Pipe& reader, Pipe& writer) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
    reader.descriptor = ends[0];
    writer.descriptor = ends[1];
  };
  std::array<Pipe, 3> theirs;
  connect(theirs[0], input_);
  connect(output_, theirs[1]);
  connect(errors_, theirs[2]);
  for (const Pipe* ours : {&input_, &output_, &errors_}) fcntl(ours->descriptor, F_SETFL, O_NONBLOCK);
  Pipe guard_input;
  connect(guard_input, guard_pipe_);
  const int guarded = guard_input.descriptor;
  int error = spawn_shell("read line; kill -KILL 0", {guarded, guarded, guarded}, 0, guard_);
  if (error != 0) throw std::system_error(error, std::generic_category());
  error =
      spawn_shell(command, {theirs[0].descriptor, theirs[1].descriptor, theirs[2].descriptor}, guard_, id_);
  if (error == 0) return;
  kill_group();
  throw std::system_error(error, std::generic_category());
}

ChildProcess::~ChildProcess() {
  input_.close();
  for (const Time deadline = Clock::now() + kTimeToExit; !output_closed() && Clock::now() < deadline;) {
    transfer(deadline);
    output.clear();
    errors.clear();
  }
  kill_group();
  kill(id_, SIGKILL);  // It may have left the group.
  waitpid(id_, nullptr, 0);
}

void ChildProcess::kill_group() const {
  kill(-guard_, SIGKILL);
  waitpid(guard_, nullptr, 0);
}

void ChildProcess::transfer(Time deadline) {
  const auto write_input = [this] {
    if (input.empty() || input_.descriptor < 0) return;
    const ssize_t written = write(input_.descriptor, input.data(), input.size());
    if (written > 0) input.erase(0, static_cast<std::size_t>(written));
    if (written < 0 && errno == EPIPE) input_.close();
  };
  write_input();
  std::array<pollfd, 3> pipes{{{input.empty() ? -1 : input_.descriptor, POLLOUT, 0},
                               {output_.descriptor, POLLIN, 0},
                               {errors_.descriptor, POLLIN, 0}}};
  const Millis left = std::max(std::chrono::ceil<Millis>(deadline - Clock::now()), Millis(0));
  if (poll(pipes.data(), pipes.size(), static_cast<int>(left.count())) <= 0) return;
  if (pipes[1].revents != 0) output_.read_into(output);
  // Also after any output, so that what was printed ahead of a move is read with it.
  if (pipes[1].revents != 0 || pipes[2].revents != 0) errors_.read_into(errors);
}

std::string ChildProcess::how_it_ended() {
  for (const Time deadline = Clock::now() + kTimeToExit; Clock::now() < deadline;) {
    // It is left to the destructor to reap, so that its id is not reused before then.
    siginfo_t info{};
    if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0) {
      errors_.read_into(errors);
      return fmt::format("{} {}", info.si_code == CLD_EXITED ? "exited with status" : "was killed by signal",
                         info.si_status);
    }
    std::this_thread::sleep_for(Millis(1));
  }
  return "closed its output";
}

void ChildProcess::Pipe::close() {
  if (descriptor >= 0) ::close(std::exchange(descriptor, -1));
}

void ChildProcess::Pipe::read_into(std::string& text) {
  if (descriptor < 0) return;
  std::array<char, 65536> block;
  const ssize_t count = read(descriptor, block.data(), block.size());
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  if (count == 0) close();
}

}  // namespace snakepit::client::bot::entries
