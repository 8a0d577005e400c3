// A network between a store and the tests' PostgreSQL that can lose what it carries and never say so.
#pragma once

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <limits>
#include <thread>
#include <utility>
#include <vector>

#include "tests/support/postgres.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {

class Relay {
 public:
  static constexpr std::int64_t kAll = std::numeric_limits<std::int64_t>::max();

  // How many more bytes get through each way. The rest vanish, and so does the news that one end has closed.
  std::atomic<std::int64_t> to_database = kAll;
  std::atomic<std::int64_t> from_database = kAll;
  std::atomic<bool> hang_up = false;  // On every connection.
  std::atomic<int> round_trips = 0;

  explicit Relay(TestDatabase& database)
      : url_(database.url() + "&host=" + folder_.path().string()),
        server_(database.console().run("SHOW unix_socket_directories")),
        sockets_{{socket_in(folder_.path(), ::bind), POLLIN, 0}} {
    listen(sockets_[0].fd, 8);
    thread_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) carry();
    });
  }

  ~Relay() {
    thread_ = {};
    for (const pollfd& each : sockets_) close(each.fd);
  }

  const std::string& url() const { return url_; }

 private:
  static int socket_in(const std::string& folder, int (*attach)(int, const sockaddr*, socklen_t)) {
    sockaddr_un address{AF_UNIX, {}};
    (folder + "/.s.PGSQL.5432").copy(address.sun_path, sizeof address.sun_path - 1);
    const int made = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (attach(made, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      throw std::runtime_error(folder);
    return made;
  }

  // After the listener come pairs: a client's socket, then its server's.
  void carry() {
    for (std::size_t i = 1; hang_up && i < sockets_.size(); ++i) shutdown(sockets_[i].fd, SHUT_RDWR);
    if (poll(sockets_.data(), sockets_.size(), 10) <= 0) return;
    for (std::size_t i = 1; i < sockets_.size(); ++i) {
      if (sockets_[i].revents == 0) continue;
      const bool from_client = i % 2 == 1;
      std::array<char, 65536> bytes{};
      const std::int64_t got = read(sockets_[i].fd, bytes.data(), bytes.size());
      if (got <= 0) {
        close(std::exchange(sockets_[i].fd, -1));
        continue;
      }
      if (std::exchange(client_spoke_last_, from_client) && !from_client) ++round_trips;
      std::atomic<std::int64_t>& allowed = from_client ? to_database : from_database;
      const std::int64_t passed = std::min(got, allowed.load());
      allowed -= passed;
      send(sockets_[from_client ? i + 1 : i - 1].fd, bytes.data(), passed, MSG_NOSIGNAL);
    }
    if (sockets_[0].revents == 0) return;
    sockets_.push_back({accept(sockets_[0].fd, nullptr, nullptr), POLLIN, 0});
    sockets_.push_back({socket_in(server_, ::connect), POLLIN, 0});
  }

  Scratch folder_;
  std::string url_;
  std::string server_;
  std::vector<pollfd> sockets_;
  bool client_spoke_last_ = false;
  std::jthread thread_;
};

}  // namespace snakepit::server
