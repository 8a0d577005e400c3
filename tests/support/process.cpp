#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace snakepit {

bool eventually(const std::function<bool()>& condition, Duration patience) {
  for (const Time limit = Clock::now() + patience; !condition(); std::this_thread::sleep_for(Millis(5))) {
    if (Clock::now() > limit) return false;
  }
  return true;
}

std::string built(std::string_view program) { return std::filesystem::path(SNAKEPIT_BIN_DIR) / program; }

Process::Process(const Arguments& command, const Arguments& environment, std::string_view input) {
  Arguments words{"env", "HOME=" + files_ / "", "XDG_CONFIG_HOME=" + files_ / "config",
                  "XDG_STATE_HOME=" + files_ / "state", "XDG_DATA_HOME=" + files_ / "data"};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> pointers(words.size() + 1);
  std::transform(words.begin(), words.end(), pointers.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, files_.write("stdin", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, files_.write("stdout", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, files_.write("stderr", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
  const int error = posix_spawnp(&id_, "env", &files, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Process::~Process() {
  signal(SIGKILL);
  wait();
}

void Process::signal(int number) const {
  if (status_ < 0) ::kill(id_, number);
}

bool Process::running() {
  int status = 0;
  if (status_ < 0 && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return status_ < 0;
}

int Process::wait() {
  eventually([this] { return !running(); });
  return status_;
}

Server::Server(Arguments flags, Arguments environment)
    : flags_(std::move(flags)), environment_(std::move(environment)) {
  restart();
}

void Server::restart() {
  Arguments command{built("snakepit-server"), "--listen", address_};
  if (std::ranges::count(flags_, "--no-store") + std::ranges::count(flags_, "--store") == 0)
    command.insert(command.end(), {"--data", data_ / ""});
  command.insert(command.end(), flags_.begin(), flags_.end());
  process_ = std::make_unique<Process>(command, environment_);

  const std::string marker = "listening on ";
  std::string log;
  const auto announced = [&] { return log.find('\n', log.find(marker)) != std::string::npos; };
  eventually([&] {
    const bool running = process_->running();
    log = process_->errors();
    return announced() || !running;
  });
  if (!announced()) throw std::runtime_error("the server did not start: " + log);
  const std::size_t start = log.find(marker) + marker.size();
  address_ = log.substr(start, log.find_first_of(" \n\"", start) - start);
}

void Server::kill() {
  process_->signal(SIGKILL);
  process_->wait();
}

}  // namespace snakepit
