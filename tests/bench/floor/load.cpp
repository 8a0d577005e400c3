// floor_load PORT PLAYERS SECONDS WARM_UP: the floor server's players. It measures and prints as
// `snakepit-bot load` does.
#include <fmt/format.h>

#include <ctime>
#include <vector>

#include "client/bot/load/histogram.hpp"
#include "common/grid/random.hpp"
#include "tests/bench/floor/floor.hpp"

namespace snakepit::bench {
namespace {

constexpr int kJoinsBetweenReads = 32;

struct Tally {
  std::int64_t snapshots = 0;
  std::int64_t missed_ticks = 0;
  std::int64_t disconnects = 0;
  client::bot::load::Histogram late;
};

class Players {
 public:
  void add(int port) {
    const int player = must(socket(AF_INET, SOCK_STREAM, 0), "socket");
    const sockaddr_in address = loopback(port);
    must(connect(player, reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    watch_connection(epoll_, player);
    last_.resize(std::max<std::size_t>(last_.size(), player + 1));
  }

  void play_until(Time end) {
    std::array<epoll_event, 256> events{};
    do {
      const int count = epoll_wait(epoll_, events.data(), events.size(), 1);
      for (int i = 0; i < count; ++i) read_from(events[i].data.fd);
    } while (Clock::now() < end);
  }

  void count_overdue() {
    const Time now = Clock::now();
    for (const Snapshot& last : last_) {
      if (last.due == Time{}) continue;
      tally.missed_ticks += std::max<std::int64_t>((now - last.due) / kTickPeriod - 1 - kCatchUpTicks, 0);
    }
  }

  Tally tally;

 private:
  void read_from(int player) {
    std::array<Snapshot, 4> snapshots;
    const ssize_t size = recv(player, snapshots.data(), sizeof snapshots, 0);
    if (size <= 0 || size % sizeof(Snapshot) != 0) {
      ++tally.disconnects;
      close(player);
      return;
    }
    const Time now = Clock::now();
    for (std::size_t i = 0; i < size / sizeof(Snapshot); ++i) {
      if (last_[player].due != Time{}) tally.missed_ticks += snapshots[i].tick - last_[player].tick - 1;
      last_[player] = snapshots[i];
      ++tally.snapshots;
      tally.late.add(now - snapshots[i].due);
      if (random_.percent(25)) send(player, "\x04turn", 5, MSG_NOSIGNAL);
    }
  }

  int epoll_ = must(epoll_create1(0), "epoll_create1");
  std::vector<Snapshot> last_;  // By descriptor.
  Random random_;
};

void run(int port, int count, double seconds, Seconds warm_up) {
  Players players;
  for (int i = 0; i < count; ++i) {
    players.add(port);
    if (i % kJoinsBetweenReads == 0) players.play_until(Clock::now() + Millis(2));
  }
  players.play_until(Clock::now() + warm_up);
  players.tally = {};
  fmt::print(stderr, "All have joined.\n");

  const std::clock_t cpu_before = std::clock();
  players.play_until(Clock::now() + std::chrono::round<Millis>(std::chrono::duration<double>(seconds)));
  const double cpu_percent =
      100.0 * static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC / seconds;
  players.count_overdue();

  const Tally& tally = players.tally;
  const client::bot::load::Percentiles late = tally.late.percentiles();
  fmt::print(R"({{"players":{},"seconds":{},"snapshots":{},"bytes_per_snapshot":{},"missed_ticks":{},)"
             R"("disconnects":{},"tick_late_ms":{{"p50":{},"p99":{},"max":{}}},"tester_cpu_percent":{:.1f},)"
             R"("tester_bottleneck":{}}})"
             "\n",
             count, seconds, tally.snapshots, sizeof(Snapshot), tally.missed_ticks, tally.disconnects,
             late.p50_ms, late.p99_ms, late.max_ms, cpu_percent, cpu_percent > 90);
}

}  // namespace
}  // namespace snakepit::bench

int main(int argc, char** argv) {
  if (argc != 5) {
    fmt::print(stderr, "Usage: floor_load PORT PLAYERS SECONDS WARM_UP\n");
    return 2;
  }
  snakepit::bench::run(std::stoi(argv[1]), std::stoi(argv[2]), std::stod(argv[3]),
                       snakepit::Seconds(std::stoi(argv[4])));
}
