#include "server/admin/name_sweep.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"
#include "server/admin/erasing.hpp"
#include "server/store/sql/replays.hpp"

namespace snakepit::server::admin {
namespace {

constexpr Duration kIdlePause = Seconds(1);
// By then every node has heard of the name, or has lost its lease, and has written what it had in flight.
constexpr Duration kSettlingTime = Seconds(3);
constexpr Duration kStepTime = Millis(20);
constexpr int kRowsInAStep = 16;

}  // namespace

void NameSweep::catch_up() {
  stored_.clear();
  parts_.store.read([&](Sql& sql, WallClock::time_point) {
    for (Rows rows = sql.run("SELECT id, hidden FROM hidden_names ORDER BY id"); rows.next();) {
      if (saved::HiddenName hidden; parse(rows.bytes(1), hidden))
        stored_.emplace_back(rows.number(0), hidden);
    }
  });
  for (const auto& row : stored_) {
    if (parts_.hidden_names.contains(row.second)) continue;
    parts_.hidden_names.add(row.second);
    saved::AdminCommand command = make_command(saved::AdminCommand::KIND_HIDE_NAME, "");
    *command.mutable_hidden() = row.second;
    parts_.shards.lobby_executor().post(
        [&administration = parts_.administration, command] { administration.apply(command, [](bool) {}); });
  }
}

Duration NameSweep::step() {
  const auto run = [&](bool (NameSweep::*sweep)()) {
    for (const Time until = Clock::now() + kStepTime; Clock::now() < until;) {
      if ((this->*sweep)()) continue;
      last_id_ = last_tick_ = -1;
      return true;
    }
    return false;
  };
  switch (stage_) {
    case Stage::Idle:
      catch_up();
      if (stored_.empty() || !is_this_nodes_job()) return kIdlePause;
      sweeping_ = stored_;
      stage_ = Stage::Belongings;
      return kSettlingTime;
    case Stage::Belongings:
      // A score may have been in flight, or a crash may have cut the erasing short.
      for (const auto& row : sweeping_) {
        if (row.second.erased()) erase_belongings(parts_, row.second);
      }
      stage_ = Stage::Rooms;
      return kStepTime;
    case Stage::Rooms:
      if (run(&NameSweep::sweep_rooms)) stage_ = Stage::Segments;
      return kStepTime;
    case Stage::Segments:
      if (!run(&NameSweep::sweep_segments)) return kStepTime;
      // Replays come last, and after a pause, because one may just have been copied from an old segment.
      stage_ = Stage::Replays;
      return kIdlePause;
    case Stage::Replays:
      if (!run(&NameSweep::sweep_replays)) return kStepTime;
      parts_.store.write([&](Sql& sql, WallClock::time_point) {
        for (const auto& row : sweeping_) sql.run("DELETE FROM hidden_names WHERE id = ?", row.first);
      });
      spdlog::info("hidden names are out of the store: {}", sweeping_.size());
      stage_ = Stage::Idle;
      return kStepTime;
  }
  return kIdlePause;
}

bool NameSweep::is_this_nodes_job() {
  if (!parts_.clustered()) return true;
  bool oldest = false;
  parts_.store.read([&](Sql& sql, WallClock::time_point) {
    oldest = sql.number("SELECT id = ? FROM nodes ORDER BY epoch LIMIT 1", parts_.node_id) == 1;
  });
  return oldest;
}

// A row that has changed meanwhile was written by a room that knows of the name, so it is left alone.
bool NameSweep::sweep_rooms() {
  std::vector<std::pair<std::int64_t, std::string>> rooms;
  parts_.store.read([&](Sql& sql, WallClock::time_point) {
    for (Rows rows = sql.run("SELECT id, checkpoint FROM rooms WHERE id > ? ORDER BY id LIMIT ?", last_id_,
                             kRowsInAStep);
         rows.next();)
      rooms.emplace_back(rows.number(0), rows.bytes(1));
  });
  for (const auto& room : rooms) {
    std::string checkpoint = room.second;
    for (const auto& row : sweeping_) hide_in_checkpoint(row.second, checkpoint);
    const auto update = [&](Sql& sql, WallClock::time_point) {
      sql.run("UPDATE rooms SET checkpoint = ? WHERE id = ? AND checkpoint = ?", Blob{checkpoint}, room.first,
              Blob{room.second});
    };
    if (checkpoint != room.second) parts_.store.write(update, Flush::WithNextCommit);
    last_id_ = room.first;
  }
  return !rooms.empty();
}

bool NameSweep::sweep_segments() {
  std::vector<ReplaySegment> segments;
  parts_.store.read([&](Sql& sql, WallClock::time_point) {
    for (Rows rows = sql.run("SELECT room, first_tick, frames FROM reels WHERE (room, first_tick) > (?, ?) "
                             "ORDER BY room, first_tick LIMIT ?",
                             last_id_, last_tick_, kRowsInAStep);
         rows.next();) {
      segments.push_back({static_cast<RoomId>(rows.number(0)), static_cast<Tick>(rows.number(1)),
                          std::string(rows.bytes(2))});
    }
  });
  for (const ReplaySegment& segment : segments) {
    std::string frames = segment.frames;
    for (const auto& row : sweeping_) hide_in_stream(row.second, frames);
    const auto update = [&](Sql& sql, WallClock::time_point) {
      sql.run("UPDATE reels SET frames = ? WHERE room = ? AND first_tick = ? AND frames = ?", Blob{frames},
              segment.room, segment.first_tick, Blob{segment.frames});
    };
    if (frames != segment.frames) parts_.store.write(update, Flush::WithNextCommit);
    last_id_ = static_cast<std::int64_t>(segment.room);
    last_tick_ = segment.first_tick;
  }
  return !segments.empty();
}

bool NameSweep::sweep_replays() {
  std::optional<std::int64_t> id;
  std::string file;
  parts_.store.read([&](Sql& sql, WallClock::time_point) {
    Rows row = sql.run("SELECT id FROM replays WHERE id > ? ORDER BY id LIMIT 1", last_id_);
    if (!row.next()) return;
    id = row.number(0);
    file = read_replay_file(sql, *id);
  });
  if (!id) return false;
  sweep_replay(*id, std::move(file));
  last_id_ = *id;
  return true;
}

void NameSweep::sweep_replay(std::int64_t id, std::string file) {
  const std::size_t size_before = file.size();
  bool changed = false;
  for (const auto& row : sweeping_) changed |= hide_in_replay(row.second, file);
  if (!changed) return;
  std::string_view rest = std::string_view(file).substr(kReplayMagic.size());
  std::string_view payload;
  pb::ReplayHeader header;
  take_frame(rest, kMaxServerFrameBytes, payload);
  parse(payload, header);
  const std::string room = name_key(header.info().room());
  const auto update = [&](Sql& sql, WallClock::time_point) {
    // It may have been dropped meanwhile.
    if (sql.run("UPDATE replays SET bytes = ?, info = ?, room_key = ? WHERE id = ? AND bytes = ?",
                file.size(), Blob{header.info().SerializeAsString()}, room, id, size_before)
            .changed() == 0)
      return;
    sql.run("UPDATE replay_viewers SET room_key = ?1 WHERE replay = ?2 AND room_key <> ?1", room, id);
    sql.run("DELETE FROM replay_pieces WHERE replay = ?", id);
    write_replay_pieces(sql, id, file);
  };
  parts_.store.write(update, Flush::WithNextCommit);
}

}  // namespace snakepit::server::admin
