// A leaderboard page with the asker's own rank, at 1,000,000 scores and 100 banned names, against counting
// the rows ahead. The PostgreSQL half needs `scripts/postgres run`.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "common/grid/random.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sql/ranks.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

constexpr int kScores = 1'000'000;

// Half of the players tie on 10 points. The last statement leaves a busy second's changes in the log.
std::string fill_script(const char* player) {
  return fmt::format(R"sql(
    WITH RECURSIVE n (i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM n WHERE i < {1})
    INSERT INTO players SELECT i, {0}, {0}, 0, 0 FROM n;
    INSERT INTO standings (mode, bots, player, best, best_at)
    SELECT 'classic', 0, id, 10 + 10 * (id % 2) * (id * 7919 % 5000), id * 104729 % 1000003 FROM players;
    INSERT INTO bans SELECT 2, name, name, 0 FROM standings JOIN players ON id = player WHERE best_at < 100;
    {2}
    UPDATE standings SET best = best + 10 WHERE best_at < 250;)sql",
                     player, kScores, kRebuildRanksScript);
}

struct Filled {
  std::unique_ptr<Store> store;
  std::function<void(const std::string&)> run;
};

const Filled& sqlite() {
  static const Scratch folder;
  static const Filled filled{open_sqlite_store({.folder = folder.path()}), [](const std::string& sql) {
                               static Database database(folder / "snakepit.db", Database::Access::ReadWrite);
                               database.script(sql);
                             }};
  [[maybe_unused]] static const bool once = (filled.run(fill_script("'p' || i")), true);
  return filled;
}

const Filled& postgres() {
  static TestDatabase database;
  static const Filled filled{open_postgres_store({database.url()}),
                             [](const std::string& sql) { database.console().run(sql); }};
  [[maybe_unused]] static const bool once =
      (filled.run(fill_script("convert_to('p' || i, 'UTF8')")), filled.run("VACUUM ANALYZE"), true);
  return filled;
}

using Open = const Filled& (*)();

bool available(benchmark::State& state, Open open) {
  if (open != postgres || !test_postgres_url().empty()) return true;
  state.SkipWithError("run it with scripts/postgres run");
  return false;
}

void page_with_own_rank(benchmark::State& state, Open open) {
  if (!available(state, open)) return;
  Store& store = *open().store;
  pb::GetLeaderboard request;
  request.set_mode("classic");
  Random random{1};
  std::vector<double> took_ms;
  while (state.KeepRunning()) {
    const Time start = Clock::now();
    if (store.leaderboard(request, random.between(1, kScores)).own().rank() == 0)
      return state.SkipWithError("a player has no rank");
    took_ms.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  }
  std::sort(took_ms.begin(), took_ms.end());
  state.counters["p99_ms"] = took_ms[took_ms.size() * 99 / 100];
  state.counters["max_ms"] = took_ms.back();
}

// For a player in the middle of the board.
void counting_rows_ahead(benchmark::State& state, Open open) {
  if (!available(state, open)) return;
  const Filled& filled = open();
  while (state.KeepRunning())
    filled.run("SELECT count(*) FROM standings WHERE mode = 'classic' AND bots = 0 AND best > 10");
}

// A stranger asks for the replays of a private room that has this many.
void private_room_replays(benchmark::State& state, Open open) {
  if (!available(state, open)) return;
  const Filled& filled = open();
  const std::string room = fmt::format("room{}", state.range(0));
  filled.run(fmt::format(R"sql(
    WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {1})
    INSERT INTO replays (room_key, ended_at, bytes, info, audience) SELECT '{0}', 0, 0, {2}, 2 FROM n;
    INSERT INTO replay_viewers SELECT 1, id, 1, room_key FROM replays WHERE room_key = '{0}')sql",
                         room, state.range(0), open == postgres ? "''" : "x''"));
  pb::ListReplays request;
  request.set_room(room);
  while (state.KeepRunning()) {
    if (!filled.store->replays(request, 2).replays().empty())
      return state.SkipWithError("a private replay is listed");
  }
}

BENCHMARK_CAPTURE(private_room_replays, sqlite, sqlite)
    ->Arg(100)
    ->Arg(100'000)
    ->Iterations(500)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(private_room_replays, postgres, postgres)
    ->Arg(100)
    ->Arg(100'000)
    ->Iterations(500)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(page_with_own_rank, sqlite, sqlite)
    ->Iterations(500)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(counting_rows_ahead, sqlite, sqlite)
    ->Iterations(10)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(page_with_own_rank, postgres, postgres)
    ->Iterations(500)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(counting_rows_ahead, postgres, postgres)
    ->Iterations(10)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace snakepit::server
