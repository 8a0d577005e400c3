// What the server keeps between runs. A Store is used by one thread, which is never a tick thread.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/grid/cell.hpp"
#include "common/protocol/basics.hpp"
#include "records.pb.h"
#include "server/runtime/ids.hpp"
#include "snakepit/v1/scores.pb.h"

namespace snakepit::server {

using WallClock = std::chrono::system_clock;

struct Claim {
  std::string name;
  std::string
      secret_digest;     // "ed25519:" and a public key, or the SHA-256 of a secret from the first release.
  std::string replaces;  // If given, the name's stored secret_digest, which this claim overwrites.
};

struct SavedRoom {
  RoomId id = 0;
  std::string checkpoint;
  Tick segments_needed_from = 0;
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
  std::vector<std::string> players;      // Who played in it, house bots aside.
  std::vector<std::string> viewers;      // Who else may watch it, if the room is private.
};

// Rooms stop adding to a write at this size, because every room on the server waits while it commits.
constexpr std::size_t kMaxWriteBytes = std::size_t{4} << 20;

// One transaction.
struct Write {
  std::vector<Claim> claims;
  saved::JournalRow journal;
  std::vector<SavedRoom> checkpoints;
  std::vector<ReplaySegment> segments;
  std::vector<Result> results;
  std::vector<RoomId> closed;
  bool probe = false;     // Touch the disk even with nothing to write, to learn whether it works.
  std::size_t bytes = 0;  // An estimate of what the store will write, including the replays that it copies.

  bool empty() const {
    return !probe && journal.entries().empty() && checkpoints.empty() && results.empty() && closed.empty() &&
           claims.empty() && segments.empty();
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
  std::vector<Claim> claims;
  std::vector<StoredRoom> rooms;  // The most recently saved first.
  int damaged_journal_rows = 0;   // Skipped. A room that needed one fails to replay.
};

struct Inspection {
  StoreContents contents;
  std::vector<std::string> faults;
  int replays = 0;
};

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

  virtual pb::Leaderboard leaderboard(const pb::GetLeaderboard& request, const std::string& asker) = 0;
  virtual pb::ReplayList replays(const pb::ListReplays& request, const std::string& asker) = 0;
  virtual std::optional<pb::ReplayChunk> replay_chunk(const pb::GetReplay& request,
                                                      const std::string& asker) = 0;
};

// Each call throws StoreError if the disk fails, and has then changed nothing.
class Store : public StoreQueries {
 public:
  virtual StoreContents load() = 0;
  virtual void commit(const Write& write) = 0;
  // Keeps a room's checkpoint for inspection, where load() does not see it.
  virtual void quarantine(RoomId room, const std::string& why) = 0;
  // A bounded step of dropping what is no longer needed or has passed retention. Call it every few seconds.
  virtual void tidy() = 0;

  // Adds or lifts a ban, removes a score or releases a name, and returns whether that changed anything. An
  // address must be in its normal form. A ClusterStore also forwards every command to the other nodes; for a
  // command that changes no table, it returns whether another node may act on it.
  virtual bool apply_command(const saved::AdminCommand& command) = 0;
  // The bans that are in force, oldest first.
  virtual std::vector<saved::AdminCommand> bans() = 0;
};

}  // namespace snakepit::server
