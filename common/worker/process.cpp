#include "common/worker/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "common/base/text.hpp"
#include "common/worker/pipes.hpp"
#include "common/worker/worker_main.hpp"

namespace snakepit::worker {
namespace {

// A worker at the lowest priority may wait long for a processor. This only ends one that does nothing at all.
constexpr Duration kPatience = std::chrono::minutes(10);
constexpr int kLowestNice = 19;

[[noreturn]] void unavailable(std::string_view why) {
  throw Unavailable(
      fmt::format("Scripts cannot run here, for want of a confined process: {}.", printable(why)));
}

}  // namespace

void Process::start() {
  if (siginfo_t ended{}; pid_ != 0) {
    if (waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == 0) return;
    end();
  }
  spawn();
  jobs::Reply ready;
  if (!read_frame(replies_, ready, Clock::now() + kPatience)) {
    try {
      fail();
    } catch (const Crashed&) {
      unavailable("it ended as it started");
    }
  }
  const sched_param none{};
  if (!ready.has_failure() && launch_.lowest_priority &&
      (setpriority(PRIO_PROCESS, pid_, kLowestNice) != 0 ||
       sched_setscheduler(pid_, SCHED_IDLE, &none) != 0)) {
    ready.set_failure(fmt::format("cannot lower its priority: {}", std::strerror(errno)));
  }
  if (!ready.has_failure()) return;
  end();
  unavailable(ready.failure());
}

jobs::Reply Process::call(const jobs::Request& request, Seconds processor_time, const std::stop_token& stop) {
  if (pid_ == 0) start();
  limit_processor_time(processor_time);
  jobs::Reply reply;
  bool answered = false;
  {
    const std::stop_callback on_stop(stop, [this] { kill(pid_, SIGKILL); });
    answered = write_frame(requests_, request) &&
               read_frame(replies_, reply, Clock::now() + kPatience + processor_time);
  }
  if (!answered || stop.stop_requested()) fail();
  if (reply.has_failure()) throw std::invalid_argument(printable(reply.failure()));
  return reply;
}

void Process::spawn() {
  std::array<int, 2> requests{-1, -1};
  std::array<int, 2> replies{-1, -1};
  int error = pipe2(requests.data(), O_CLOEXEC) == 0 && pipe2(replies.data(), O_CLOEXEC) == 0 ? 0 : errno;
  requests_ = requests[1];
  replies_ = replies[0];

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, requests[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, replies[1], STDOUT_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO);
  // In a process group of its own, it does not get the terminal's Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<const char*, 3> arguments{"snakepit-worker", kWorkerArgument, nullptr};
  const std::array<char*, 1> no_variables{};
  if (error == 0) {
    error = posix_spawn(&pid_, launch_.program.c_str(), &files, &attributes,
                        const_cast<char* const*>(arguments.data()), no_variables.data());
  }
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  close(requests[0]);
  close(replies[1]);
  if (error == 0) return;
  pid_ = 0;
  end();
  unavailable(fmt::format("cannot start it: {}", std::strerror(error)));
}

// The kernel counts a process's whole life, so the limit moves on for each job. The worker cannot change it.
void Process::limit_processor_time(Seconds more) const {
  clockid_t clock{};
  timespec used{};
  rlimit limit{};
  if (clock_getcpuclockid(pid_, &clock) == 0) clock_gettime(clock, &used);
  prlimit(pid_, RLIMIT_CPU, nullptr, &limit);
  limit.rlim_cur = std::min<rlim_t>(used.tv_sec + 1 + more.count(), limit.rlim_max);
  prlimit(pid_, RLIMIT_CPU, &limit, nullptr);
}

int Process::end() {
  int status = 0;
  if (pid_ != 0) {
    kill(pid_, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(pid_, &status, 0));
  }
  pid_ = 0;
  close(std::exchange(requests_, -1));
  close(std::exchange(replies_, -1));
  return status;
}

void Process::fail() {
  const int status = end();
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGKILL || signal == SIGTERM) throw Killed("a script's worker was killed");
  throw Crashed(signal == SIGXCPU ? "it used more processor time than its process is given"
                                  : "it crashed the process that ran it");
}

}  // namespace snakepit::worker
