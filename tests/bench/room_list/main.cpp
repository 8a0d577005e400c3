// A cluster's room list at 100,000 rooms, against counting them. It needs `scripts/postgres run`.
#include <benchmark/benchmark.h>

#include "server/store/postgres/postgres_store.hpp"
#include "tests/support/postgres.hpp"

namespace snakepit::server {
namespace {

struct FullLobby {
  // The update leaves a busy second's changes to the count.
  FullLobby() {
    database.console().run(R"sql(
      INSERT INTO listings (room, owner, name, players, live, shown)
      SELECT i, 1, convert_to('room ' || i, 'UTF8'), i % 8 + 1, true, true FROM generate_series(1, 101000) AS i)sql");
    store->tidy();
    database.console().run("VACUUM ANALYZE");
    database.console().run("UPDATE listings SET shown = false WHERE room <= 1000");
  }

  TestDatabase database;
  std::unique_ptr<ClusterStore> store = open_postgres_store({database.url()});
};

FullLobby& full_lobby() {
  static FullLobby lobby;
  return lobby;
}

void room_list(benchmark::State& state) {
  ClusterStore& store = *full_lobby().store;
  while (state.KeepRunning()) {
    if (store.rooms(1).total() != 100'000) return state.SkipWithError("the total is wrong");
  }
}
BENCHMARK(room_list)->Iterations(500)->UseRealTime()->Unit(benchmark::kMillisecond);

void counting_rooms(benchmark::State& state) {
  SqlConsole& console = full_lobby().database.console();
  while (state.KeepRunning()) console.run("SELECT count(*) FROM listings WHERE shown");
}
BENCHMARK(counting_rooms)->Iterations(50)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace snakepit::server
