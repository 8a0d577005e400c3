// What a server does at start-up after a crash that caught 1,000 ranked rooms of 8 players in play.
#include <benchmark/benchmark.h>

#include "server/room/recovery.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

constexpr int kRooms = 1000;
constexpr std::uint32_t kPlayers = 8;
constexpr int kTicks = 100;  // Since each room's checkpoint. The mean in a running server is about 75.

void play_until_the_crash(Store& store, const RoomDefaults& defaults) {
  Time now{Seconds(1)};
  std::vector<Room> rooms;
  rooms.reserve(kRooms);
  for (int id = 1; id <= kRooms; ++id) {
    Room& room = rooms.emplace_back(
        id, NewRoom{"room " + std::to_string(id), make_room_config({}, defaults, id), "player 0"},
        RoomContext{defaults, CommitPolicy::PlayOnUnsaved});
    for (std::uint32_t player = 0; player < kPlayers; ++player)
      room.join({{0, player, 1}, "player " + std::to_string(player)}, now);
  }
  TickScratch scratch;
  Random random{1};
  pb::ClientMessage respawn;
  respawn.mutable_respawn();
  for (int tick = 0; tick <= kTicks; ++tick, now += Millis(150)) {
    Write write;
    write.journal.set_rules_version(kRulesVersion);
    Outbox outbox;
    for (Room& room : rooms) {
      for (std::uint32_t player = 0; player < kPlayers; ++player) {
        room.request({0, player, 1}, respawn, now);
        if (random.percent(50)) room.turn({0, player, 1}, kDirections[random.below(4)], 0);
      }
      room.advance(now, scratch, &write, outbox);
      room.committed();
    }
    store.commit(write);
  }
}

void restore_a_thousand_rooms(benchmark::State& state) {
  const RoomDefaults defaults = built_in_defaults();
  const Scratch folder;
  play_until_the_crash(*open_sqlite_store({.folder = folder.path()}), defaults);
  while (state.KeepRunning()) {
    const auto store = open_sqlite_store({.folder = folder.path()});
    const Recovery recovery = recover(store->load().rooms, defaults);
    store->commit(recovery.write);
    state.counters["rooms"] = static_cast<double>(recovery.rooms.size());
    state.counters["ticks_replayed"] = static_cast<double>(recovery.ticks_replayed);
  }
}
BENCHMARK(restore_a_thousand_rooms)
    ->Iterations(1)
    ->Repetitions(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace snakepit::server
