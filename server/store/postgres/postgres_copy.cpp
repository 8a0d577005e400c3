// Copies a single server's store to a cluster's database. Rooms that are not parked arrive as orphans, for
// the first nodes to adopt.
#include <utility>

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/store/leagues/schema.hpp"
#include "server/store/postgres/postgres_schema.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sql/ranks.hpp"
#include "server/store/sqlite/sqlite_schema.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

namespace snakepit::server {
namespace {

constexpr int kRowsInOnePage = 500;

// `select` takes the last rowid and a limit, and returns the rowid and then the values for `insert`.
std::int64_t copy_table(Database& from, Postgres& to, const char* select, const char* insert) {
  std::int64_t copied = 0;
  for (std::int64_t last = -1, before = -1; std::exchange(before, copied) != copied; to.wait()) {
    for (Rows rows = from.run(select, last, kRowsInOnePage); rows.next(); ++copied) {
      last = rows.number(0);
      const std::vector<Parameter> values = rows.as_parameters();
      to.send(insert, std::span(values).subspan(1));
    }
  }
  return copied;
}

std::int64_t copy_whole(Rows rows, Postgres& to, const char* insert) {
  std::int64_t copied = 0;
  while (rows.next()) {
    to.send(insert, rows.as_parameters());
    if (++copied % kRowsInOnePage == 0) to.wait();
  }
  return copied;
}

void require_empty(Postgres& to) {
  // No node can take a lease until the copy is done.
  to.run("LOCK TABLE nodes IN EXCLUSIVE MODE");
  if (to.number("SELECT count(*) FROM nodes") > 0)
    throw std::invalid_argument(
        "a server is using that database. Copy into a new one, before any server starts.");
  if (to.number(R"sql(
      SELECT EXISTS (SELECT FROM players) OR EXISTS (SELECT FROM rooms) OR EXISTS (SELECT FROM bans)
        OR EXISTS (SELECT FROM standings) OR EXISTS (SELECT FROM replays) OR EXISTS (SELECT FROM counted))sql") ==
      1)
    throw std::invalid_argument("that database already holds a store. Copy into a new one.");
}

// Of two rooms with one name, the one saved earlier had closed, but a crash lost that write.
void list_rooms_without_a_node(Database& from, Postgres& to) {
  copy_whole(
      from.run(
          "SELECT id, name_key, code, summary FROM rooms WHERE set_aside IS NULL AND name_key IS NOT NULL"),
      to,
      "INSERT INTO listings (room, name_key, name, owner, code, summary) VALUES (?1, ?2, ?2, 0, ?3, ?4) "
      "ON CONFLICT DO NOTHING");
  for (Rows rows = from.run("SELECT id, checkpoint FROM rooms WHERE set_aside IS NULL AND name_key IS NULL "
                            "ORDER BY journal_seq DESC");
       rows.next();) {
    saved::Checkpoint checkpoint;
    if (!parse(rows.bytes(1), checkpoint) || checkpoint.name().empty()) {
      // The node that adopts it will quarantine it.
      to.run("INSERT INTO listings (room, owner, adrift) VALUES (?, 0, true)", rows.number(0));
      continue;
    }
    pb::RoomSummary summary;
    summary.set_name(checkpoint.name());
    summary.set_mode(checkpoint.settings().mode());
    summary.set_activity(pb::ACTIVITY_SUSPENDED);
    to.run(
        "INSERT INTO listings (room, name_key, owner, adrift, summary) VALUES (?, ?, 0, true, ?) "
        "ON CONFLICT DO NOTHING",
        rows.number(0), name_key(checkpoint.name()), summary.SerializeAsString());
  }
  to.run(
      "SELECT close_room(0, id) FROM rooms "
      "WHERE set_aside IS NULL AND NOT EXISTS (SELECT FROM listings WHERE room = id)");
  to.run("INSERT INTO ended VALUES (0) ON CONFLICT DO NOTHING");
}

Copied copy_all(Database& from, Postgres& to) {
  Copied copied{.names = copy_whole(
                    from.run("SELECT id, name, coalesce(name_key, ''), claimed_at, lapses_at FROM players"),
                    to, "INSERT INTO players VALUES (?, ?, nullif(?, ''), ?, ?)")};
  copy_whole(from.run("SELECT * FROM credentials"), to, "INSERT INTO credentials VALUES (?, ?, ?)");
  copy_whole(from.run("SELECT * FROM codes"), to, "INSERT INTO codes VALUES (?, ?, ?)");
  copy_whole(from.run("SELECT * FROM bans"), to, "INSERT INTO bans VALUES (?, ?, ?, ?)");
  copy_table(from, to, "SELECT rowid, * FROM shared_maps WHERE rowid > ? ORDER BY rowid LIMIT ?",
             "INSERT INTO shared_maps VALUES (?, ?, ?, ?, ?, ?)");
  to.script("TRUNCATE leagues, league_entries");  // A new database has the league `open`.
  for (const TableCopy& table : league_table_copies()) copy_table(from, to, table.select, table.insert);
  copy_whole(from.run("SELECT secret FROM daily_secret"), to, "UPDATE daily_secret SET secret = ?");
  copy_whole(from.run("SELECT * FROM daily_runs"), to, "INSERT INTO daily_runs VALUES (?, ?, ?, ?, ?, ?)");
  copy_whole(from.run("SELECT hidden FROM hidden_names ORDER BY id"), to,
             "INSERT INTO hidden_names (hidden) VALUES (?)");
  copy_whole(from.run("SELECT id FROM erased_players"), to, "INSERT INTO erased_players VALUES (?)");
  copy_whole(from.run("SELECT player, reporter, line, reported_at FROM reports ORDER BY id"), to,
             "INSERT INTO reports (player, reporter, line, reported_at) VALUES (?, ?, ?, ?)");
  copy_whole(
      from.run("SELECT done_at, address, verb, player, subject, outcome FROM admin_log ORDER BY id"), to,
      "INSERT INTO admin_log (done_at, address, verb, player, subject, outcome) VALUES (?, ?, ?, ?, ?, ?)");
  copied.standings = copy_whole(from.run("SELECT * FROM standings"), to,
                                "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
  to.script(kRebuildRanksScript);
  copied.rooms = copy_table(
      from, to,
      "SELECT rowid, id, journal_seq, saved_at, set_aside, checkpoint, -(name_key IS NOT NULL), player "
      "FROM rooms WHERE rowid > ? ORDER BY rowid LIMIT ?",
      "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?)");
  copy_table(from, to, "SELECT rowid, * FROM journal WHERE rowid > ? ORDER BY rowid LIMIT ?",
             "INSERT INTO journal VALUES (?, ?)");
  copy_table(from, to, "SELECT rowid, * FROM reels WHERE rowid > ? ORDER BY rowid LIMIT ?",
             "INSERT INTO reels VALUES (?, ?, ?)");
  copy_table(from, to, "SELECT rowid, * FROM counted WHERE rowid > ? ORDER BY rowid LIMIT ?",
             "INSERT INTO counted VALUES (?, ?, ?, ?, ?)");
  copied.replays = copy_table(from, to, "SELECT rowid, * FROM replays WHERE rowid > ? ORDER BY rowid LIMIT ?",
                              "INSERT INTO replays VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  copy_table(from, to, "SELECT rowid, * FROM replay_viewers WHERE rowid > ? ORDER BY rowid LIMIT ?",
             "INSERT INTO replay_viewers VALUES (?, ?, ?, ?)");
  copy_table(from, to, "SELECT rowid, * FROM replay_pieces WHERE rowid > ? ORDER BY rowid LIMIT ?",
             "INSERT INTO replay_pieces VALUES (?, ?, ?)");
  // A standing may still name a replay that was dropped, so not even its id may be used again.
  to.run("SELECT setval(pg_get_serial_sequence('replays', 'id'), ? + 1, false)",
         from.number("SELECT seq FROM sqlite_sequence WHERE name = 'replays'"));
  list_rooms_without_a_node(from, to);
  return copied;
}

}  // namespace

Copied copy_to_postgres(const std::filesystem::path& folder, const std::string& url) {
  Copied copied;
  read_idle_sqlite_store(folder, [&](Database& from) {
    try {
      Postgres to(url, kOfflinePatience);
      to.transaction([&] {
        migrate(to);
        require_empty(to);
        copied = copy_all(from, to);
      });
    } catch (const StoreError& error) {
      explain("copy to", error);
    }
  });
  return copied;
}

}  // namespace snakepit::server
