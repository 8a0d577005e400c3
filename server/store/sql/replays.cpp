// Replays: copied from segments when a life or round ends, listed and downloaded.
#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"
#include "server/store/hidden_names.hpp"
#include "server/store/sql/scores.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxStreamBytes = kMaxReplayBytes / 4;
constexpr std::uint32_t kDefaultListed = 50;
constexpr std::uint32_t kMaxListed = 200;
constexpr int kRecentLivesKept = 20;

// The column `audience` of the table `replays`. The queries below name these numbers.
enum class Audience { Public = 0, Unlisted = 1, Private = 2 };

Audience audience_of(const Result& result) {
  if (result.info.private_room()) return Audience::Private;
  return result.players.empty() ? Audience::Unlisted : Audience::Public;
}

// Each branch reads only rows that it returns, however many replays the asker may not see.
Rows listed_replays(Sql& sql, const pb::ListReplays& request, PlayerId asker) {
  const std::uint32_t limit = request.limit() == 0 ? kDefaultListed : std::min(request.limit(), kMaxListed);
  const std::string room = name_key(request.room());
  if (request.own()) {
    return sql.run(R"sql(
      SELECT r.id, bytes, info, name FROM replay_viewers AS v JOIN replays AS r ON r.id = replay
        LEFT JOIN players AS p ON p.id = subject
      WHERE v.player = ?1 AND played = 1 AND (v.room_key = ?3 OR ?4 = 1) ORDER BY replay DESC LIMIT ?2)sql",
                   asker, limit, room, room.empty());
  }
  if (!room.empty()) {
    return sql.run(R"sql(
      SELECT r.id, bytes, info, name FROM replays AS r LEFT JOIN players AS p ON p.id = subject WHERE r.id IN (
        SELECT * FROM (SELECT id FROM replays WHERE room_key = ?3 AND audience < 2 ORDER BY id DESC LIMIT ?2) AS listed
        UNION SELECT * FROM (
          SELECT replay FROM replay_viewers WHERE player = ?1 AND room_key = ?3 ORDER BY replay DESC LIMIT ?2) AS seen)
      ORDER BY r.id DESC LIMIT ?2)sql",
                   asker, limit, room);
  }
  return sql.run(R"sql(
    SELECT r.id, bytes, info, name FROM replays AS r LEFT JOIN players AS p ON p.id = subject WHERE r.id IN (
      SELECT * FROM (SELECT id FROM replays WHERE audience = 0 ORDER BY id DESC LIMIT ?2) AS listed UNION
      SELECT * FROM (SELECT replay FROM replay_viewers WHERE player = ?1 ORDER BY replay DESC LIMIT ?2) AS seen)
    ORDER BY r.id DESC LIMIT ?2)sql",
                 asker, limit);
}

// Joins the segments, back from the last to the one in which the replay starts, or up to the size limit.
std::string stream_of(Sql& sql, const Result& result, pb::ReplayInfo& info) {
  std::vector<std::string> segments{result.last_segment.frames};
  const std::size_t bytes = segments.front().size();
  Tick first_tick = result.last_segment.first_tick;
  if (first_tick > info.first_tick() && bytes < kMaxStreamBytes) {
    Rows earlier = sql.run(R"sql(
      SELECT first_tick, frames FROM (
        SELECT first_tick, frames, sum(length(frames)) OVER (ORDER BY first_tick DESC) - length(frames) AS later
        FROM reels WHERE room = ?1 AND first_tick < ?2
          AND first_tick >= (SELECT coalesce(max(first_tick), 0) FROM reels WHERE room = ?1 AND first_tick <= ?3)
      ) AS wanted WHERE later < ?4 ORDER BY first_tick DESC)sql",
                           result.room, first_tick, info.first_tick(), kMaxStreamBytes - bytes);
    while (earlier.next()) {
      first_tick = static_cast<Tick>(earlier.number(0));
      segments.emplace_back(earlier.bytes(1));
    }
  }
  info.set_first_tick(std::max(info.first_tick(), first_tick));
  std::string stream;
  std::for_each(segments.rbegin(), segments.rend(), [&](const std::string& frames) { stream += frames; });
  return stream;
}

std::int64_t insert_replay(Sql& sql, const Result& result, Audience audience, PlayerId payer,
                           WallClock::time_point now) {
  if (result.last_segment.frames.empty()) return 0;
  pb::ReplayInfo info = result.info;
  info.set_ended_unix(unix_seconds(now));
  const std::string stream = stream_of(sql, result, info);
  const std::string file = replay_start(info) + stream;
  const std::int64_t id = sql.number(
      "INSERT INTO replays (room_key, ended_at, bytes, info, audience, subject, payer) "
      "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
      name_key(info.room()), unix_seconds(now), file.size(), Blob{info.SerializeAsString()},
      static_cast<int>(audience), result.subject, payer);
  for (const bool played : {true, false}) {
    for (const PlayerId player : played ? result.players : result.viewers)
      sql.run("INSERT INTO replay_viewers VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING", player, id, played,
              name_key(info.room()));
  }
  write_replay_pieces(sql, id, file);
  return id;
}

// The names that stored replays may still have. Ask before reading a replay, since a row goes once all
// replays have been rewritten.
Rows names_being_hidden(Sql& sql) { return sql.run("SELECT hidden FROM hidden_names ORDER BY id"); }

std::vector<saved::HiddenName> hidden_names_in(Rows rows) {
  std::vector<saved::HiddenName> names;
  while (rows.next()) parse(rows.bytes(0), names.emplace_back());
  return names;
}

}  // namespace

void write_segments(Sql& sql, const Write& write) {
  for (const ReplaySegment& segment : write.segments) {
    sql.run("INSERT INTO reels VALUES (?1, ?2, ?3) ON CONFLICT (room, first_tick) DO UPDATE SET frames = ?3",
            segment.room, segment.first_tick, Blob{segment.frames});
  }
  for (const SavedRoom& room : write.checkpoints) {
    sql.run(
        "DELETE FROM reels WHERE room = ?1 AND first_tick < "
        "(SELECT max(first_tick) FROM reels WHERE room = ?1 AND first_tick <= ?2)",
        room.id, room.segments_needed_from);
  }
}

std::int64_t save_replay(Sql& sql, const Result& result, WallClock::time_point now) {
  return insert_replay(sql, result, audience_of(result), result.payer, now);
}

void save_recent_life(Sql& sql, const Result& result, WallClock::time_point now) {
  if (insert_replay(sql, result, Audience::Unlisted, result.subject, now) == 0) return;
  Rows oldest = sql.run(
      "SELECT id FROM replays WHERE payer = ?1 AND subject = ?1 AND audience = 1 ORDER BY id DESC LIMIT 1 "
      "OFFSET ?2",
      result.subject, kRecentLivesKept);
  if (oldest.next()) drop_replay(sql, oldest.number(0));
}

pb::ReplayList list_replays(Sql& sql, const pb::ListReplays& request, PlayerId asker) {
  const Rows being_hidden = names_being_hidden(sql);
  Rows rows = listed_replays(sql, request, asker);
  const std::vector<saved::HiddenName> hidden_names = hidden_names_in(being_hidden);
  pb::ReplayList list;
  for (pb::ReplayInfo info; rows.next();) {
    if (!parse(rows.bytes(2), info)) continue;
    info.set_id(rows.number(0));
    info.set_bytes(rows.number(1));
    for (const saved::HiddenName& hidden : hidden_names) hide_in_info(hidden, info);
    if (!rows.bytes(3).empty()) info.set_player(std::string(rows.bytes(3)));
    *list.add_replays() = info;
  }
  return list;
}

std::optional<pb::ReplayChunk> read_replay_chunk(Sql& sql, const pb::GetReplay& request, PlayerId asker) {
  const Rows being_hidden = names_being_hidden(sql);
  Rows piece = sql.run(R"sql(
    SELECT bytes, start, data FROM replays JOIN replay_pieces ON replay = id WHERE id = ?1 AND start <= ?2
      AND (audience < 2 OR EXISTS (SELECT 1 FROM replay_viewers AS v WHERE player = ?3 AND v.replay = ?1))
    ORDER BY start DESC LIMIT 1)sql",
                       request.id(), request.offset(), asker);
  if (!piece.next()) return std::nullopt;
  pb::ReplayChunk chunk;
  chunk.set_id(request.id());
  chunk.set_offset(request.offset());
  if (const std::vector<saved::HiddenName> names = hidden_names_in(being_hidden); !names.empty()) {
    std::string file = read_replay_file(sql, static_cast<std::int64_t>(request.id()));
    for (const saved::HiddenName& hidden : names) hide_in_replay(hidden, file);
    chunk.set_total(file.size());
    chunk.set_data(file.substr(std::min<std::size_t>(request.offset(), file.size()), kReplayPieceBytes));
    return chunk;
  }
  chunk.set_total(piece.number(0));
  const std::string_view data = piece.bytes(2);
  chunk.set_data(
      std::string(data.substr(std::min<std::size_t>(request.offset() - piece.number(1), data.size()))));
  return chunk;
}

std::string read_replay_file(Sql& sql, std::int64_t id) {
  std::string file;
  for (Rows pieces = sql.run("SELECT data FROM replay_pieces WHERE replay = ? ORDER BY start", id);
       pieces.next();)
    file += pieces.bytes(0);
  return file;
}

void write_replay_pieces(Sql& sql, std::int64_t id, std::string_view file) {
  for (std::size_t start = 0; start < file.size(); start += kReplayPieceBytes)
    sql.run("INSERT INTO replay_pieces VALUES (?, ?, ?)", id, start,
            Blob{file.substr(start, kReplayPieceBytes)});
}

void drop_replay(Sql& sql, std::int64_t id) {
  sql.run("DELETE FROM replay_pieces WHERE replay = ?", id);
  sql.run("DELETE FROM replay_viewers WHERE replay = ?", id);
  sql.run("DELETE FROM replays WHERE id = ?", id);
}

void inspect_tables(Sql& sql, Inspection& found) {
  for (Rows rows = sql.run("SELECT id, set_aside FROM rooms WHERE set_aside IS NOT NULL"); rows.next();) {
    found.faults.push_back(fmt::format("room {} was set aside: {}", rows.number(0), rows.bytes(1)));
  }
  for (Rows rows = sql.run("SELECT id FROM replays WHERE bytes <> "
                           "(SELECT coalesce(sum(length(data)), 0) FROM replay_pieces WHERE replay = id)");
       rows.next();) {
    found.faults.push_back(fmt::format("replay {} is not whole", rows.number(0)));
  }
  found.players = static_cast<int>(sql.number("SELECT count(*) FROM players"));
  found.replays = static_cast<int>(sql.number("SELECT count(*) FROM replays"));
}

}  // namespace snakepit::server
