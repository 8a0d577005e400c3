// What a room has yet to give the store: journal entries, checkpoints, results and replay segments.
#pragma once

#include "server/room/match/scorer.hpp"
#include "server/room/saving/checkpoint.hpp"
#include "server/room/stream/room_messages.hpp"

namespace snakepit::server {

enum class StoreKind : std::uint8_t {
  None,
  Local,
  Cluster,  // Another node could take the rooms over.
};

class Persistence {
 public:
  explicit Persistence(StoreKind store) : store_(store) {}
  // For a room that has just been loaded from its checkpoint.
  Persistence(StoreKind store, const RoomData& room);

  // False while any change is uncommitted.
  bool settled() const;
  // Whether results, or replays that did not fit in the last write, are still to be committed.
  bool has_results() const { return !results_.empty(); }
  // When a room that is not ticking should write its checkpoint.
  std::optional<Time> deadline() const { return idle_checkpoint_at_; }

  void mark_roster_changed() { roster_changed_ = true; }
  void request_checkpoint() { state_ = State::CheckpointDue; }
  Scorer scorer(RoomData& room) { return {room, segment_, results_}; }
  // Appends to the open replay segment. If none is open, starts one with a keyframe, where replays are kept.
  void record(const RoomData& room, std::string_view frames);
  bool recording() const { return !segment_.frames.empty(); }
  void discard_segment() { segment_ = {}; }
  // In what has been recorded and not yet written.
  void hide_name(const saved::HiddenName& hidden);

  // The roster, if it has changed since the last call. The journal needs it as it was before the tick.
  std::optional<saved::Roster> take_roster_change(const RoomData& room);
  // Adds the results, and a checkpoint or a journal entry. `inputs` is null if no tick was played.
  void write(const RoomData& room, const Inputs* inputs, std::optional<saved::Roster> roster, Time now,
             Write& out);
  // Adds the results and a checkpoint.
  void write_all(const RoomData& room, Write& out);
  // The last write is in the store.
  void committed();

 private:
  enum class State : std::uint8_t {
    Clean,  // The stored checkpoint and the journal add up to the room.
    CheckpointDue,
    CheckpointInFlight,
  };

  void write_results(Write& out);
  std::size_t replay_bytes(const Result& result) const;
  Tick max_ticks_between_checkpoints(const RoomData& room) const;

  StoreKind store_;
  State state_ = State::CheckpointDue;
  bool roster_changed_ = false;
  Tick next_checkpoint_tick_ = 0;
  std::optional<Time> idle_checkpoint_at_;
  Time earliest_idle_checkpoint_;
  std::size_t results_in_flight_ = 0;
  std::size_t replays_in_flight_ = 0;  // The first so many of those results were written with their replays.
  std::size_t bytes_per_tick_ = 256;   // Of the last whole segment.
  std::vector<Result> results_;        // Until they are committed.
  ReplaySegment segment_;              // Empty while no replay of this room would be kept.
};

}  // namespace snakepit::server
