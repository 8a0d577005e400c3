// floor_load floor|snakepit PORT PLAYERS SECONDS WARM_UP [SPECTATORS]: a load that costs less than either
// server, so that it does not set their figures. It measures and prints as `snakepit-bot load` does. With
// spectators, everyone is in one room.
#include <fmt/format.h>

#include <ctime>
#include <vector>

#include "client/load/report/histogram.hpp"
#include "common/grid/random.hpp"
#include "tests/bench/floor/floor.hpp"
#include "tests/bench/floor/light_client.hpp"

namespace snakepit::bench {
namespace {

constexpr int kJoinsBetweenReads = 32;

struct Tally {
  std::int64_t snapshots = 0;
  std::int64_t bytes = 0;
  std::int64_t missed_ticks = 0;
  std::int64_t disconnects = 0;
  client::load::Histogram late;
};

struct Peer {
  bool watches = false;
  LightClient client;
};

class Players {
 public:
  explicit Players(bool of_snakepit) : of_snakepit_(of_snakepit) {}

  void add(int port, bool watches, int number, int room, const pb::RoomSettings& settings) {
    const int player = must(socket(AF_INET, SOCK_STREAM, 0), "socket");
    const sockaddr_in address = loopback(port);
    must(connect(player, reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    watch_connection(epoll_, player);
    last_.resize(std::max<std::size_t>(last_.size(), player + 1));
    peers_.resize(last_.size());
    peers_[player].watches = watches;
    if (!of_snakepit_) return;
    const std::string greeting = peers_[player].client.greeting(number, room, settings, watches);
    send(player, greeting.data(), greeting.size(), MSG_NOSIGNAL);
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
  // Returns whether the player turns.
  bool count(int player, const Snapshot& snapshot) {
    if (last_[player].due != Time{}) tally.missed_ticks += snapshot.tick - last_[player].tick - 1;
    last_[player] = snapshot;
    ++tally.snapshots;
    tally.late.add(Clock::now() - snapshot.due);
    return !peers_[player].watches && random_.percent(25);
  }

  void read_from(int player) {
    static std::array<Snapshot, 256> buffer;
    const ssize_t size = recv(player, buffer.data(), sizeof buffer, 0);
    if (size <= 0 || (!of_snakepit_ && size % sizeof(Snapshot) != 0)) {
      ++tally.disconnects;
      close(player);
      return;
    }
    tally.bytes += size;
    std::string reply;
    if (of_snakepit_) {
      reply = peers_[player].client.receive(
          {reinterpret_cast<const char*>(buffer.data()), static_cast<std::size_t>(size)},
          [&](std::int64_t tick, Time due) {
            return count(player, {tick, due});
          });
    }
    for (std::size_t i = 0; !of_snakepit_ && i < size / sizeof(Snapshot); ++i) {
      if (count(player, buffer[i])) reply = "\x04turn";
    }
    if (!reply.empty()) send(player, reply.data(), reply.size(), MSG_NOSIGNAL);
  }

  int epoll_ = must(epoll_create1(0), "epoll_create1");
  std::vector<Snapshot> last_;  // By descriptor.
  std::vector<Peer> peers_;
  bool of_snakepit_;
  Random random_;
};

void run(bool of_snakepit, int port, int count, double seconds, Seconds warm_up, int spectators) {
  pb::RoomSettings settings;
  settings.set_mode("classic");
  settings.set_seats(spectators > 0 ? count : kRoomSize);
  Players players(of_snakepit);
  for (int i = 0; i < count + spectators; ++i) {
    players.add(port, i >= count, i, spectators > 0 ? 0 : i / kRoomSize, settings);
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
  const client::load::Percentiles late = tally.late.percentiles().value_or(client::load::Percentiles{});
  fmt::print(R"({{"players":{},"seconds":{},"snapshots":{},"bytes_per_snapshot":{},"missed_ticks":{},)"
             R"("disconnects":{},"tick_late_ms":{{"p50":{},"p99":{},"max":{}}},"tester_cpu_percent":{:.1f},)"
             R"("tester_bottleneck":{}}})"
             "\n",
             count, seconds, tally.snapshots, tally.bytes / std::max<std::int64_t>(tally.snapshots, 1),
             tally.missed_ticks, tally.disconnects, late.p50_ms, late.p99_ms, late.max_ms, cpu_percent,
             cpu_percent > 90);
}

}  // namespace
}  // namespace snakepit::bench

int main(int argc, char** argv) {
  if (argc != 6 && argc != 7) {
    fmt::print(stderr, "Usage: floor_load floor|snakepit PORT PLAYERS SECONDS WARM_UP [SPECTATORS]\n");
    return 2;
  }
  snakepit::bench::run(std::string_view(argv[1]) == "snakepit", std::stoi(argv[2]), std::stoi(argv[3]),
                       std::stod(argv[4]), snakepit::Seconds(std::stoi(argv[5])),
                       argc == 7 ? std::stoi(argv[6]) : 0);
}
