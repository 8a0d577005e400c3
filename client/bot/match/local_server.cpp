#include "client/bot/match/local_server.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <future>
#include <vector>

#include "common/protocol/basics.hpp"

namespace snakepit::client::bot {
namespace {

constexpr Duration kLongestStart = Seconds(30);
constexpr std::string_view kReadyMarker = "listening on ";

// The user's SNAKEPIT_* variables are meant for another server. It ends with a null, as execle wants.
std::vector<char*> neutral_environment() {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (!std::string_view(*variable).starts_with("SNAKEPIT_")) kept.push_back(*variable);
  }
  kept.push_back(nullptr);
  return kept;
}

pid_t spawn_server(const std::string& program, int threads, int log) {
  const std::string thread_count = std::to_string(threads);
  const std::vector<char*> environment = neutral_environment();
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child != 0) return child;
  // Its own process group keeps Ctrl-C from reaching it first, and it dies even if this program is killed.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() == parent && dup2(log, STDOUT_FILENO) >= 0 && dup2(log, STDERR_FILENO) >= 0) {
    execle(program.c_str(), program.c_str(), "--listen", "127.0.0.1:0", "--no-store", "--threads",
           thread_count.c_str(), nullptr, environment.data());
  }
  _exit(1);
}

// Delivers the ready line, or the last line if the server exits. Then drains the pipe so that the server
// never blocks.
void read_server_log(int descriptor, std::promise<std::string> news) {
  std::FILE* log = fdopen(descriptor, "r");
  std::array<char, 1024> line{};
  bool ready = false;
  while (std::fgets(line.data(), line.size(), log) != nullptr) {
    if (ready || std::string_view(line.data()).find(kReadyMarker) == std::string_view::npos) continue;
    news.set_value(line.data());
    ready = true;
  }
  if (!ready) news.set_value(line.data());
  std::fclose(log);
}

}  // namespace

LocalServer::LocalServer(int threads) {
  const std::string program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("snakepit-server");
  std::array<int, 2> ends{};
  if (access(program.c_str(), X_OK) != 0 || pipe2(ends.data(), O_CLOEXEC) != 0 ||
      (process_ = spawn_server(program, threads, ends[1])) < 0) {
    throw std::runtime_error(fmt::format("cannot run {}: {}. Put it there, or give --server.", program,
                                         std::generic_category().message(errno)));
  }
  close(ends[1]);
  std::promise<std::string> promise;
  std::future<std::string> news = promise.get_future();
  log_reader_ = std::thread(read_server_log, ends[0], std::move(promise));

  const std::string line = news.wait_for(kLongestStart) == std::future_status::ready ? news.get() : "";
  const std::size_t marker = line.find(kReadyMarker);
  if (marker == std::string::npos) {
    stop();
    throw std::runtime_error(fmt::format("{} did not start. {}", program, line.substr(0, line.find('\n'))));
  }
  address_.port = static_cast<std::uint16_t>(std::atoi(line.c_str() + line.find(':', marker) + 1));
}

// SIGKILL is safe: the server has no store.
void LocalServer::stop() {
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  log_reader_.join();
}

}  // namespace snakepit::client::bot
