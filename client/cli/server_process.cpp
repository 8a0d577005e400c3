#include "client/cli/server_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "common/base/text.hpp"
#include "common/base/time.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kMaxStart = Seconds(30);
constexpr Duration kMaxStop = Seconds(5);
constexpr std::string_view kReadyMarker = "listening on ";

// The environment without SNAKEPIT_* variables, which would configure this server. Null-terminated for
// execve.
std::vector<char*> neutral_environment() {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("SNAKEPIT_")) kept.push_back(*variable);
  }
  kept.push_back(nullptr);
  return kept;
}

pid_t spawn_server(std::vector<std::string>& command, int log) {
  std::vector<char*> words(command.size() + 1, nullptr);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  const std::vector<char*> environment = neutral_environment();
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child != 0) return child;
  // Its own process group keeps Ctrl-C and Ctrl-Z from reaching it.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() == parent && dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0) {
    closefrom(STDERR_FILENO + 1);
    execve(words[0], words.data(), environment.data());
  }
  _exit(1);
}

// Delivers the ready line, or the last line if the server exits. Then drains the pipe so that the server
// never blocks.
void read_server_log(int descriptor, std::promise<std::string> startup_line) {
  std::FILE* log = fdopen(descriptor, "r");
  std::array<char, 1024> line{};
  bool ready = false;
  while (std::fgets(line.data(), line.size(), log) != nullptr) {
    if (ready || std::string_view(line.data()).find(kReadyMarker) == std::string_view::npos) continue;
    startup_line.set_value(line.data());
    ready = true;
  }
  if (!ready) startup_line.set_value(line.data());
  std::fclose(log);
}

}  // namespace

std::filesystem::path server_program() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("snakepit-server");
}

ServerProcess::ServerProcess(std::vector<std::string> arguments) {
  const std::string program = server_program();
  arguments.insert(arguments.begin(), program);
  std::array<int, 2> ends{};
  if (access(program.c_str(), X_OK) != 0 || pipe2(ends.data(), O_CLOEXEC) != 0 ||
      (process_ = spawn_server(arguments, ends[1])) < 0) {
    throw std::runtime_error(fmt::format("cannot run {}: {}. Put it there, or name a running server.",
                                         printable(program), std::generic_category().message(errno)));
  }
  close(ends[1]);
  std::promise<std::string> promise;
  std::future<std::string> news = promise.get_future();
  log_reader_ = std::async(std::launch::async, read_server_log, ends[0], std::move(promise));

  const std::string line = news.wait_for(kMaxStart) == std::future_status::ready ? news.get() : "";
  const std::size_t marker = line.find(kReadyMarker);
  if (marker == std::string::npos) {
    stop();
    throw std::runtime_error("the server did not start. " + printable(trim_spaces(line)));
  }
  address_.port = static_cast<std::uint16_t>(std::atoi(line.c_str() + line.find(':', marker) + 1));
}

void ServerProcess::stop() {
  kill(process_, SIGTERM);
  if (log_reader_.wait_for(kMaxStop) != std::future_status::ready) kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

}  // namespace snakepit::client
