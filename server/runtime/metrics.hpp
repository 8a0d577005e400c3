// What a server counts about itself. Any thread may read it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <vector>

#include "common/base/time.hpp"
#include "server/runtime/rejections.hpp"

namespace snakepit::server {

// Only one thread adds to it, so adding takes no locked instruction.
class Counter {
 public:
  void add(std::int64_t amount = 1) { value_.store(get() + amount, std::memory_order_relaxed); }
  std::int64_t get() const { return value_.load(std::memory_order_relaxed); }

 private:
  std::atomic<std::int64_t> value_ = 0;
};

struct Histogram {
  static constexpr std::array<Micros, 12> kBounds{Micros(250), Micros(500), Millis(1),   Millis(2),
                                                  Millis(5),   Millis(10),  Millis(20),  Millis(50),
                                                  Millis(100), Millis(150), Millis(500), Seconds(2)};

  void add(Duration took) {
    buckets[std::lower_bound(kBounds.begin(), kBounds.end(), took) - kBounds.begin()].add();
    sum_us.add(std::chrono::duration_cast<Micros>(took).count());
  }

  std::array<Counter, kBounds.size() + 1> buckets;  // Not cumulative. The last has no bound.
  Counter sum_us;
};

struct ShardMetrics {
  Histogram tick_lateness;  // From when a tick was due until it was committed and handed over to be sent.
  Counter ticks_skipped;
  Counter bytes_sent;
  Counter bytes_received;
  std::atomic<Time> alive_at;  // Updated once a second.
  std::atomic<bool> store_failing = false;
  std::atomic<bool> last_save_failed = false;  // At shutdown.
};

struct StoreMetrics {
  Histogram commit_time;
  Counter commits_failed;
  std::atomic<bool> upkeep_failing = false;  // Shows a failing store even while no room is writing.
};

// Written only on the lobby's thread.
struct LobbyMetrics {
  Counter rooms;  // Not suspended.
  Counter suspended_rooms;
  Counter room_bytes;
  Counter players;  // Seated in rooms that are not suspended.
  Counter spectators;
  Counter rooms_adopted;
  Counter redirects;
  Counter leases_lost;
};

struct Metrics {
  explicit Metrics(std::size_t threads) : shards(threads) {}

  // False if a tick thread is stuck.
  bool healthy(Time now) const {
    return std::all_of(shards.begin(), shards.end(),
                       [&](const ShardMetrics& shard) { return now - shard.alive_at.load() < Seconds(3); });
  }

  std::vector<ShardMetrics> shards;
  StoreMetrics store;
  LobbyMetrics lobby;
  Rejections rejections;
};

}  // namespace snakepit::server
