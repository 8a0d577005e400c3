#include "server/store/postgres/postgres_store.hpp"

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/store/leagues/schema.hpp"
#include "server/store/postgres/postgres_listings.hpp"
#include "server/store/postgres/postgres_schema.hpp"
#include "server/store/sql/admin_commands.hpp"
#include "server/store/sql/daily_runs.hpp"
#include "server/store/sql/journal.hpp"
#include "server/store/sql/players.hpp"
#include "server/store/sql/ranks.hpp"
#include "server/store/sql/shared_maps.hpp"

namespace snakepit::server {
namespace {

constexpr std::int64_t kLeaseUs = std::chrono::duration_cast<Micros>(kLease).count();
constexpr int kMaxJournalRowsDroppedAtOnce = 20'000;
// The adopter writes them all again in one commit, and its own rooms wait for that.
constexpr int kMaxBytesAdoptedAtOnce = 4 << 20;

// Commits without waiting for the disk. The next tick's commit flushes it, and losing it earlier is harmless.
void commit_lazily(Postgres& database) { database.run("SET LOCAL synchronous_commit = off"); }

// Reads one snapshot: other nodes commit meanwhile, and rooms must match the journal read with them.
void read_snapshot(Postgres& database) {
  database.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

StoreContents read_everything(Postgres& database) {
  Rows rooms = database.run(
      "SELECT id, epoch, journal_seq, saved_at, checkpoint FROM rooms "
      "WHERE set_aside IS NULL ORDER BY saved_at DESC, epoch DESC, journal_seq DESC");
  Rows journal =
      database.run("SELECT epoch, seq, entries FROM journal WHERE entries IS NOT NULL ORDER BY epoch, seq");
  return read_rooms(rooms, journal, time_in(database.run("SELECT clock_us()")));
}

class PostgresStore final : public ClusterStore {
 public:
  explicit PostgresStore(const PostgresOptions& options)
      : url_(options.url),
        retention_(options.retention),
        database_(options.url, options.patience, options.preferred_host) {
    if (!options.connect_later) migrate_once();
  }

  std::optional<Epoch> acquire_lease(const NodeName& name) override {
    migrate_once();
    lease_ = {};
    Rows made = database_.ask([&] {
      // An earlier call may have taken a lease and failed to hear so.
      end_own_lease();
      database_.run("SELECT cut_off(epoch) FROM nodes WHERE id = ? AND beat_us <= clock_us() - ?", name.id,
                    kLeaseUs);
      database_.run(R"sql(
        WITH silent AS MATERIALIZED (SELECT epoch FROM nodes WHERE id = ? AND beat_us <= clock_us() - ? FOR UPDATE)
        SELECT end_lease(epoch) FROM silent)sql",
                    name.id, kLeaseUs);
      return database_.run(
          "INSERT INTO nodes (id, address, holder, beat_us) VALUES (?, ?, ?, clock_us()) "
          "ON CONFLICT DO NOTHING RETURNING epoch",
          name.id, name.address, database_.identity());
    });
    if (!made.next()) return std::nullopt;
    lease_.epoch = made.number(0);
    work_for(lease_.epoch);
    return lease_.epoch;
  }

  HeartbeatReply renew_lease(const Heartbeat& heartbeat) override {
    auto [nodes, orphans, orders] = database_.ask([&] {
      commit_lazily(database_);
      database_.run("SELECT renew(?, ?, ? = 1)", lease_.epoch, heartbeat.load, heartbeat.leaving);
      write_listings(database_, lease_.epoch, heartbeat.listings);
      // A command is deleted only after this node has received it, so a lost reply loses none.
      for (const std::int64_t order : lease_.commands_received)
        database_.run("DELETE FROM orders WHERE epoch = ? AND id = ?", lease_.epoch, order);
      if (heartbeat.revoke_expired_leases)
        database_.run("SELECT reap(beat_us - ?) FROM nodes WHERE epoch = ?", kLeaseUs, lease_.epoch);
      return std::array{
          database_.run("SELECT epoch, id, address, load, leaving, greatest(clock_us() - beat_us, 0), holder "
                        "FROM nodes ORDER BY epoch"),
          database_.run("SELECT 1 FROM listings WHERE adrift LIMIT 1"),
          database_.run("SELECT id, body FROM orders WHERE epoch = ? ORDER BY id", lease_.epoch)};
    });
    HeartbeatReply reply{.orphans = orphans.next()};
    while (nodes.next()) {
      reply.nodes.push_back({nodes.number(0),
                             {std::string(nodes.bytes(1)), std::string(nodes.bytes(2))},
                             nodes.number(3),
                             nodes.number(4) == 1,
                             Micros(nodes.number(5)),
                             std::to_string(nodes.number(6))});
    }
    lease_.commands_received.clear();
    while (orders.next()) {
      lease_.commands_received.push_back(orders.number(0));
      parse(orders.bytes(1), reply.commands.emplace_back());
    }
    return reply;
  }

  void release_lease() override {
    database_.transaction([&] { end_own_lease(); });
    lease_ = {};
  }

  StoreContents load() override {
    return database_.ask([&] {
      read_snapshot(database_);
      return read_everything(database_);
    });
  }

  void commit(const Write& write) override {
    const std::int64_t seq = lease_.seq + 1;
    bool repeated = false;
    try {
      database_.transaction([&] { send(write, seq); });
    } catch (const AlreadyCommitted&) {
      repeated = true;
    }
    // The first try may have been cut short while it waited for a standby, and a commit after it waits too.
    if (repeated)
      database_.transaction(
          [&] { database_.run("UPDATE nodes SET load = load WHERE epoch = ?", lease_.epoch); });
    lease_.seq = seq;
    lease_.needs.committed(write, seq);
  }

  void quarantine(RoomId room, const std::string& why) override {
    database_.transaction([&] {
      database_.run(R"sql(
        WITH unlisted AS (DELETE FROM listings WHERE room = ?1 AND owner + 0 IN (0, ?2) RETURNING room)
        UPDATE rooms SET set_aside = ?3, saved_at = clock_us() / 1000000 WHERE id = (SELECT room FROM unlisted))sql",
                    room, working_for_, why);
    });
    lease_.needs.forget(room);
  }

  void tidy() override {
    const std::int64_t needed_from =
        std::min(lease_.needs.first(lease_.seq + 1), lease_.journal_from + kMaxJournalRowsDroppedAtOnce);
    database_.transaction([&] {
      commit_lazily(database_);
      // The lower bound keeps the scan off the index's dead entries.
      database_.run("DELETE FROM journal WHERE epoch = ?1 AND ?1 <> 0 AND seq >= ?2 AND seq < ?3",
                    lease_.epoch, lease_.journal_from, needed_from);
      database_.run("SELECT drop_ended_journals(?)", kMaxJournalRowsDroppedAtOnce);
      fold_shown_changes(database_);
      Rows may_fold = database_.run(
          "SELECT 1 WHERE EXISTS (SELECT FROM rank_changes) "
          "AND pg_try_advisory_xact_lock(hashtext('snakepit ranks'), 0)");
      Rows due = database_.run(
          "SELECT clock_us() FROM store WHERE abs(clock_us() / 1000000 - retained_at) >= ? "
          "FOR UPDATE SKIP LOCKED",
          Seconds(kRetentionPeriod).count());
      if (may_fold.next()) fold_rank_changes(database_);
      if (due.changed() > 0) retain(time_in(due));
    });
    lease_.journal_from = needed_from;
  }

  bool apply_command(const saved::AdminCommand& order) override {
    return database_.ask([&] {
      Rows told =
          database_.run("INSERT INTO orders (epoch, body) SELECT epoch, ? FROM nodes WHERE epoch <> ?",
                        order.SerializeAsString(), working_for_);
      switch (order.kind()) {
        // Only a node knows who is connected to it, but a name that nobody owns is on none.
        case saved::AdminCommand::KIND_KICK:
          return told.changed() > 0 &&
                 database_.run("SELECT 1 FROM players WHERE name_key = ?", name_key(order.subject())).next();
        case saved::AdminCommand::KIND_CLOSE_ROOM: return close_parked_or_remote(name_key(order.subject()));
        default: return apply_to_tables(database_, order, time_in(database_.run("SELECT clock_us()")));
      }
    });
  }

  std::vector<saved::AdminCommand> bans() override {
    return database_.ask([&] { return read_bans(database_); });
  }

  pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, PlayerId asker) override {
    return database_.ask([&] {
      if (!is_daily_leaderboard(request.mode())) return read_leaderboard(database_, request, asker);
      return read_daily_leaderboard(database_, request, asker, time_in(database_.run("SELECT clock_us()")));
    });
  }

  pb::ReplayList replays(const pb::ListReplays& request, PlayerId asker) override {
    return database_.ask([&] { return list_replays(database_, request, asker); });
  }

  std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request, PlayerId asker) override {
    return database_.ask([&] { return read_replay_chunk(database_, request, asker); });
  }

  std::vector<StoredRoom> adopt(Epoch owner, Partition partition, int most) override {
    work_for(owner);
    database_.transaction([&] {
      database_.run("SELECT hold(?)", owner);
      database_.run(R"sql(
        UPDATE listings SET owner = ?1 WHERE room = ANY (ARRAY(
          SELECT room FROM (
            SELECT room, sum(bytes) OVER (ORDER BY live DESC, players DESC, room) - bytes AS bytes_before FROM (
              SELECT room, live, players, (SELECT octet_length(checkpoint) FROM rooms WHERE id = room) AS bytes
              FROM listings WHERE adrift AND owner = 0 AND room / 2 % ?2 = ?3
                AND NOT EXISTS (SELECT FROM listings WHERE adrift AND owner = ?1)
              ORDER BY live DESC, players DESC LIMIT ?4 FOR UPDATE SKIP LOCKED) AS orphans
          ) AS counted WHERE bytes_before < ?5)))sql",
                    owner, partition.count, partition.index, most, kMaxBytesAdoptedAtOnce);
    });
    auto [rooms, journal, clock] = database_.ask([&] {
      read_snapshot(database_);
      return std::array{database_.run(R"sql(
        SELECT id, epoch, journal_seq, saved_at, checkpoint FROM listings JOIN rooms ON id = room
        WHERE adrift AND owner = ? ORDER BY live DESC, players DESC)sql",
                                      owner),
                        database_.run(R"sql(
        SELECT epoch, seq, entries FROM journal JOIN (
          SELECT epoch, min(journal_seq) AS since FROM listings JOIN rooms ON id = room
          WHERE adrift AND owner = ? GROUP BY epoch) AS needed USING (epoch)
        WHERE seq > since AND entries IS NOT NULL ORDER BY epoch, seq)sql",
                                      owner),
                        database_.run("SELECT clock_us()")};
    });
    return read_rooms(rooms, journal, time_in(clock)).rooms;
  }

  bool reserve(Epoch owner, RoomId room, const Listing& listing,
               const std::optional<MatchQuery>& query) override {
    work_for(owner);
    return reserve_room(database_, owner, room, listing, query);
  }

  std::optional<RoomLocation> find(const std::string& room_name) override {
    return find_room(database_, room_name);
  }

  std::optional<RoomLocation> quick_match(Epoch asker, const MatchQuery& query) override {
    return match_room(database_, asker, query);
  }

  pb::RoomList rooms(PlayerId player) override { return list_rooms(database_, player); }

  std::string room_with_code(const std::string& code) override { return room_name_for_code(database_, code); }

  int rooms_owned(PlayerId player) override {
    return database_.ask([&] { return count_rooms_owned(database_, player); });
  }

  NextRun next_daily_run(PlayerId player) override {
    return database_.ask(
        [&] { return read_next_run(database_, player, time_in(database_.run("SELECT clock_us()"))); });
  }

  void with_players(const std::function<void(PlayerTable&)>& body, Flush flush) override {
    database_.transaction([&] {
      if (flush == Flush::WithNextCommit) commit_lazily(database_);
      with_player_table(
          database_, [&] { return time_in(database_.run("SELECT clock_us()")); }, body);
    });
  }

  void with_tables(const TableWork& body, Flush flush) override {
    database_.transaction([&] {
      if (flush == Flush::WithNextCommit) commit_lazily(database_);
      body(database_, time_in(database_.run("SELECT clock_us()")));
    });
  }

 private:
  struct Lease {
    Epoch epoch = 0;
    std::int64_t seq = 0;           // Of the last commit that is known to have been made.
    std::int64_t journal_from = 0;  // The rows before this one have been dropped.
    JournalNeeds needs;
    std::vector<std::int64_t> commands_received;
  };

  void migrate_once() {
    if (migrated_) return;
    if (!database_.ask([&] { return is_current(database_); })) {
      Postgres slow(url_, kOfflinePatience);
      slow.transaction([&] { migrate(slow); });
    }
    migrated_ = true;
  }

  void work_for(Epoch epoch) {
    working_for_ = epoch;
    database_.work_for(epoch);
  }

  void end_own_lease() {
    database_.run("SELECT end_lease(epoch) FROM nodes WHERE holder = ?", database_.identity());
  }

  // All statements are pipelined, so only results add a round trip before the commit.
  void send(const Write& write, std::int64_t seq) {
    const Rows clock =
        database_.run("SELECT fence(?, ?, ?)", lease_.epoch, seq,
                      write.journal.entries().empty() ? std::string() : write.journal.SerializeAsString());
    write_started_runs(database_, write);
    if (!write.results.empty()) count_results(database_, write.results, time_in(clock));
    write_segments(database_, write);
    for (const SavedRoom& room : write.checkpoints) {
      database_.run("SELECT save_room(?, ?, ?, ?)", lease_.epoch, seq, room.id, room.checkpoint);
      if (room.owner != 0)
        database_.run("UPDATE rooms SET player = ?2 WHERE id = ?1 AND player <> ?2 AND epoch + 0 = ?3",
                      room.id, room.owner, lease_.epoch);
    }
    for (const RoomId room : write.closed) database_.run("SELECT close_room(?, ?)", lease_.epoch, room);
    park_rooms(database_, lease_.epoch, write.parked);
  }

  // Returns whether the room was parked, or is another node's, which closes it when it gets the command.
  bool close_parked_or_remote(const std::string& key) {
    Rows parked = database_.run(R"sql(
      WITH parked AS MATERIALIZED (SELECT room FROM listings WHERE name_key = ? AND owner + 0 = 0 AND NOT adrift FOR UPDATE)
      SELECT close_room(0, room) FROM parked)sql",
                                key);
    return parked.changed() > 0 ||
           database_
               .run("SELECT 1 FROM listings WHERE name_key = ? AND owner NOT IN (0, ?)", key, working_for_)
               .next();
  }

  void retain(WallClock::time_point now) {
    database_.run("SELECT close_room(0, id) FROM rooms WHERE set_aside IS NOT NULL AND saved_at < ?",
                  unix_seconds(now - kQuarantineLifetime));
    Rows forgotten = database_.run(
        "DELETE FROM counted WHERE ctid = ANY (ARRAY(SELECT ctid FROM counted WHERE ended_at < ? LIMIT ?))",
        unix_seconds(now - kCountedLifetime), kMaxForgottenAtOnce);
    Rows unused = database_.run(R"sql(
      WITH unused AS MATERIALIZED (
        SELECT room FROM rooms JOIN listings ON room = id WHERE epoch = -1 AND saved_at < ? AND owner + 0 = 0 AND NOT adrift
        LIMIT ? FOR UPDATE OF listings SKIP LOCKED)
      SELECT close_room(0, room) FROM unused)sql",
                                unix_seconds(now - kUnusedLifetime), kMaxRoomsDroppedAtOnce);
    bool more = forgotten.changed() == kMaxForgottenAtOnce || unused.changed() == kMaxRoomsDroppedAtOnce;
    more |= drop_old_replays(database_, retention_, now);
    more |= drop_lapsed_players(database_, now);
    if (!more) database_.run("UPDATE store SET retained_at = ?", unix_seconds(now));
  }

  std::string url_;
  bool migrated_ = false;
  Retention retention_;
  Postgres database_;
  Lease lease_;
  Epoch working_for_ = 0;  // This object's lease, or the one that it last acted for.
};

}  // namespace

std::unique_ptr<ClusterStore> open_postgres_store(const PostgresOptions& options) {
  try {
    return std::make_unique<PostgresStore>(options);
  } catch (const StoreError& error) {
    explain("open", error);
  }
}

Inspection inspect_postgres_store(const std::string& url) {
  try {
    Postgres database(url, kOfflinePatience);
    return database.ask([&] {
      read_snapshot(database);
      if (schema_version(database) == 0) throw StoreError("no Snakepit server has used that database");
      Inspection found{read_everything(database)};
      inspect_tables(database, found);
      if (schema_version(database) >= 5) {
        inspect_shared_maps(database, found);
        inspect_leagues(database, found);
        inspect_daily_tables(database, found);
      }
      return found;
    });
  } catch (const StoreError& error) {
    explain("read", error);
  }
}

}  // namespace snakepit::server
