// Replays: cut from reels when a life or round ends, listed, downloaded, and dropped in time.
#include <algorithm>

#include "common/protocol/replay_file.hpp"
#include "common/protocol/text.hpp"
#include "server/store/sqlite_scores.hpp"

namespace snakepit {
namespace {

constexpr std::size_t kPieceBytes = 48 * 1024;
constexpr std::size_t kMaxStreamBytes = kMaxReplayBytes / 4;
constexpr std::uint32_t kDefaultListed = 50;
constexpr std::uint32_t kMaxListed = 200;
constexpr std::size_t kMaxDroppedAtOnce = 2000;

// Back from the end to the reel in which it starts, or as far as the size limit allows.
std::string stream_of(Database& database, const Result& result, pb::ReplayInfo& info) {
  std::vector<std::string> reels{result.last_reel.frames};
  std::size_t bytes = reels.front().size();
  Tick first_tick = result.last_reel.first_tick;
  Rows earlier = database.query(
      "SELECT first_tick, frames FROM reels WHERE room = ? AND first_tick < ? ORDER BY first_tick DESC",
      result.room, first_tick);
  while (first_tick > info.first_tick() && bytes < kMaxStreamBytes && earlier.next()) {
    first_tick = static_cast<Tick>(earlier.number(0));
    bytes += reels.emplace_back(earlier.bytes(1)).size();
  }
  info.set_first_tick(std::max(info.first_tick(), first_tick));
  std::string stream;
  std::for_each(reels.rbegin(), reels.rend(), [&](const std::string& frames) { stream += frames; });
  return stream;
}

}  // namespace

std::int64_t keep_replay(Database& database, const Result& result, WallClock::time_point now) {
  if (result.last_reel.frames.empty()) return 0;
  pb::ReplayInfo info = result.info;
  info.set_ended_unix(unix_seconds(now));
  const std::string stream = stream_of(database, result, info);
  const std::string file = replay_start(info) + stream;
  database.run("INSERT INTO replays (room_key, ended_at, bytes, info) VALUES (?, ?, ?, ?)",
               name_key(info.room()), unix_seconds(now), file.size(), Blob{info.SerializeAsString()});
  const std::int64_t id = database.last_row_id();
  for (std::size_t start = 0; start < file.size(); start += kPieceBytes) {
    database.run("INSERT INTO replay_pieces VALUES (?, ?, ?)", id, start,
                 Blob{std::string_view(file).substr(start, kPieceBytes)});
  }
  return id;
}

pb::ReplayList list_replays(Database& database, const pb::ListReplays& request) {
  const std::uint32_t limit = request.limit() == 0 ? kDefaultListed : std::min(request.limit(), kMaxListed);
  const std::string room = name_key(request.room());
  Rows rows =
      room.empty()
          ? database.query("SELECT id, bytes, info FROM replays ORDER BY id DESC LIMIT ?", limit)
          : database.query("SELECT id, bytes, info FROM replays WHERE room_key = ? ORDER BY id DESC LIMIT ?",
                           room, limit);
  pb::ReplayList list;
  for (pb::ReplayInfo info; rows.next();) {
    if (!parse(rows.bytes(2), info)) continue;
    info.set_id(rows.number(0));
    info.set_bytes(rows.number(1));
    *list.add_replays() = info;
  }
  return list;
}

std::optional<pb::ReplayChunk> read_replay_chunk(Database& database, const pb::GetReplay& request) {
  Rows piece = database.query(
      "SELECT bytes, start, data FROM replays JOIN replay_pieces ON replay = id WHERE id = ? AND start <= ? "
      "ORDER BY start DESC LIMIT 1",
      request.id(), request.offset());
  if (!piece.next()) return std::nullopt;
  pb::ReplayChunk chunk;
  chunk.set_id(request.id());
  chunk.set_offset(request.offset());
  chunk.set_total(piece.number(0));
  const std::string_view data = piece.bytes(2);
  chunk.set_data(
      std::string(data.substr(std::min<std::size_t>(request.offset() - piece.number(1), data.size()))));
  return chunk;
}

bool drop_old_replays(Database& database, const Retention& retention, WallClock::time_point now) {
  const std::int64_t cutoff = unix_seconds(now - retention.replay_age);
  std::int64_t excess = database.number("SELECT sum(bytes) FROM replays") - retention.replay_bytes;
  if (excess <= 0 && database.number("SELECT ended_at < ? FROM replays ORDER BY id LIMIT 1", cutoff) == 0)
    return false;

  // The replays of each board's top ten never grow old, and are the last to go for size.
  std::vector<std::int64_t> dropped;
  {
    Rows rows = database.query(
        "SELECT id, bytes, ended_at, id IN (SELECT replay FROM (SELECT replay, row_number() OVER "
        "  (PARTITION BY mode, bots ORDER BY best DESC, best_at) AS place FROM standings) WHERE place <= 10) "
        "AS top "
        "FROM replays ORDER BY top, id");
    while (dropped.size() < kMaxDroppedAtOnce && rows.next() &&
           (excess > 0 || (rows.number(2) < cutoff && rows.number(3) == 0))) {
      dropped.push_back(rows.number(0));
      excess -= rows.number(1);
    }
  }
  for (const std::int64_t id : dropped) {
    database.run("DELETE FROM replay_pieces WHERE replay = ?", id);
    database.run("DELETE FROM replays WHERE id = ?", id);
  }
  return dropped.size() == kMaxDroppedAtOnce;
}

}  // namespace snakepit
