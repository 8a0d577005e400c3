// What the server keeps between runs. A Store is used by one thread, which is never a tick thread.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/grid/cell.hpp"
#include "common/protocol/basics.hpp"
#include "records.pb.h"
#include "server/store/daily.hpp"
#include "server/store/listing.hpp"
#include "server/store/player_table.hpp"
#include "snakepit/v1/scores.pb.h"

namespace snakepit::server {

using WallClock = std::chrono::system_clock;

struct SavedRoom {
  RoomId id = 0;
  std::string checkpoint;
  Tick segments_needed_from = 0;
  PlayerId owner = 0;  // If the room lasts.
};

// A part of a room's stream that starts at a keyframe. Replays are copied from these, in the table `reels`.
struct ReplaySegment {
  RoomId room = 0;
  Tick first_tick = 0;
  std::string frames;
};

// A life or a round that has ended. Writing it twice counts it once.
struct Result {
  RoomId room = 0;
  pb::ReplayInfo info;
  std::vector<saved::Placing> placings;  // Of the players who can be on a leaderboard.
  bool rated = false;                    // A round that was played out.
  ReplaySegment last_segment;            // The one that is not in the store yet.
  bool replay_only = false;              // An earlier write counted this life, but left its replay for later.
  // A life that goes on in a suspended game. Its score can be a best one, but it is not counted as a game.
  bool provisional = false;
  // A person's life, whose replay is kept for a while even if no leaderboard refers to it.
  bool for_its_player = false;
  PlayerId subject = 0;                  // Whom `info.player` names.
  PlayerId payer = 0;                    // Whose share of the store its replay takes.
  std::vector<PlayerId> players;         // Who played in it, house bots aside.
  std::vector<PlayerId> viewers;         // Who else may watch it, if the room is private.
  std::string leaderboard;               // Empty for the mode's own.
  std::optional<saved::DailyRun> daily;  // If it is a run of the daily course that counts.

  const std::string& leaderboard_key() const { return leaderboard.empty() ? info.mode() : leaderboard; }
};

// Rooms stop adding to a write at this size, because every room on the server waits while it commits.
constexpr std::size_t kMaxWriteBytes = std::size_t{4} << 20;

// One transaction.
struct Write {
  saved::JournalRow journal;
  std::vector<SavedRoom> checkpoints;
  std::vector<ReplaySegment> segments;
  std::vector<Result> results;
  std::vector<RoomId> closed;
  // Lasting rooms that leave the server's memory. Their checkpoints are in the store already.
  std::vector<std::pair<RoomId, Listing>> parked;
  std::vector<StartedRun> started_runs;  // Each comes with a checkpoint.
  std::size_t bytes = 0;  // An estimate of what the store will write, including the replays that it copies.

  bool empty() const {
    return journal.entries().empty() && checkpoints.empty() && results.empty() && closed.empty() &&
           parked.empty() && segments.empty();
  }
};

struct StoredRoom {
  RoomId id = 0;
  std::string checkpoint;
  Seconds age{0};                     // Of the checkpoint.
  std::vector<saved::Entry> entries;  // After it, in order.
  std::uint32_t entries_rules_version = 0;
};

struct StoreContents {
  std::vector<StoredRoom> rooms;  // The most recently saved first.
  int damaged_journal_rows = 0;   // Skipped. A room that needed one fails to replay.
};

struct Inspection {
  StoreContents contents;
  std::vector<std::string> faults;
  int players = 0;
  int replays = 0;
};

// A lasting room, a saved game or a made-up name that goes unused for this long is deleted.
constexpr std::chrono::days kUnusedLifetime{30};

struct Retention {
  std::chrono::days replay_age{30};
  std::int64_t replay_bytes = std::int64_t{512} << 20;
};

class StoreError : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What clients may ask of the store. Each call throws StoreError if the disk fails.
class StoreQueries {
 public:
  virtual ~StoreQueries() = default;

  virtual pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, PlayerId asker) = 0;
  virtual pb::ReplayList replays(const pb::ListReplays& request, PlayerId asker) = 0;
  virtual std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request, PlayerId asker) = 0;
};

// What a Join may need to know of rooms that are not in this server's memory.
class RoomQueries {
 public:
  virtual ~RoomQueries() = default;
  // The room's name, or nothing.
  virtual std::string room_with_code(const std::string& code) = 0;
  // Lasting ones, as of their checkpoints.
  virtual int rooms_owned(PlayerId player) = 0;
  virtual NextRun next_daily_run(PlayerId player) = 0;
};

// A single server's connection for reading.
class LocalReader : public StoreQueries, public RoomQueries, public Tables {
 public:
  // It stays parked until a commit has its checkpoint.
  virtual std::optional<StoredRoom> parked_room(const std::string& name) = 0;
  virtual std::vector<pb::RoomSummary> parked_rooms(PlayerId owner) = 0;
};

// Each call throws StoreError if the disk fails, and has then changed nothing.
class Store : public StoreQueries, public PlayerStore {
 public:
  // Leaves out the parked rooms.
  virtual StoreContents load() = 0;
  virtual void commit(const Write& write) = 0;
  // Keeps a room's checkpoint for inspection, where load() does not see it.
  virtual void quarantine(RoomId room, const std::string& why) = 0;
  // A bounded step of dropping what is no longer needed or has passed retention. Call it every few seconds.
  virtual void tidy() = 0;

  // Adds or lifts a ban, removes a score or closes a parked room, and returns whether that changed anything.
  // An address must be in its normal form. A ClusterStore also forwards every command to the other nodes; for
  // a command that changes no table, it returns whether another node may act on it.
  virtual bool apply_command(const saved::AdminCommand& command) = 0;
  // The bans that are in force, oldest first.
  virtual std::vector<saved::AdminCommand> bans() = 0;
};

}  // namespace snakepit::server
