#include "server/room/saving/persistence.hpp"

#include "common/protocol/replay_file.hpp"
#include "server/room/saving/saved_game.hpp"
#include "server/store/hidden_names.hpp"

namespace snakepit::server {
namespace {

// Bounds the journal that a restart must replay, and the distance between a replay's keyframes.
constexpr Tick kCheckpointTicks = 200;
// A node that takes a room over reads every room's journal back to this room's checkpoint, so a slow room in
// a cluster writes checkpoints by time.
constexpr Duration kLongestClusterJournal = Seconds(30);
constexpr Duration kIdleCheckpointGap = Seconds(5);
// A segment that grows past this starts afresh, and its replays lose their beginning.
constexpr std::size_t kMaxSegmentBytes = 2 * kMaxServerFrameBytes;
constexpr std::size_t kJournalEntryBytes = 32;

}  // namespace

Persistence::Persistence(StoreKind store, const RoomData& room) : store_(store), state_(State::Clean) {
  next_checkpoint_tick_ = room.game.tick + max_ticks_between_checkpoints(room);
}

bool Persistence::settled() const {
  return store_ == StoreKind::None || (state_ == State::Clean && !idle_checkpoint_at_ && !has_results());
}

void Persistence::record(const RoomData& room, std::string_view frames) {
  if (recording() && segment_.frames.size() < kMaxSegmentBytes) {
    segment_.frames += frames;
    return;
  }
  const bool rounds = room.game.rules.play == Play::Rounds;
  const auto gets_replays = [&](const Member& m) {
    if (m.kind == PlayerKind::Bot) return rounds || room.config.ranked || !room.publishes_results();
    return m.kind == PlayerKind::Person || (rounds && m.kind == PlayerKind::House);
  };
  if (store_ != StoreKind::None && room.roster.count(gets_replays) > 0) {
    segment_ = {room.id, room.game.tick, sync_frames(room)};
  }
}

void Persistence::hide_name(const saved::HiddenName& hidden) {
  hide_in_stream(hidden, segment_.frames);
  for (Result& result : results_) hide_in_stream(hidden, result.last_segment.frames, &result.info);
}

std::optional<saved::Roster> Persistence::take_roster_change(const RoomData& room) {
  std::optional<saved::Roster> roster;
  if (std::exchange(roster_changed_, false) && store_ != StoreKind::None)
    save_roster(room.roster, roster.emplace());
  return roster;
}

void Persistence::write(const RoomData& room, const Inputs* inputs, std::optional<saved::Roster> roster,
                        Time now, Write& out) {
  if (store_ == StoreKind::None) return results_.clear();
  // The journal is only dropped up to the oldest entry that any room needs, so a room that stops ticking
  // writes a checkpoint. Checkpoints can be large, so a stopped room that keeps changing spaces them out.
  const bool changed = inputs != nullptr || roster.has_value();
  if (changed && !room.schedule.due()) {
    const bool deserted = room.lifecycle.is<Lifecycle::Suspended>() && room.roster.spectators.empty();
    idle_checkpoint_at_ = deserted ? now : earliest_idle_checkpoint_;
  }
  if (idle_checkpoint_at_ && *idle_checkpoint_at_ <= now) {
    request_checkpoint();
    earliest_idle_checkpoint_ = now + kIdleCheckpointGap;
  }
  if (state_ != State::Clean || room.game.tick >= next_checkpoint_tick_) return write_all(room, out);

  write_results(out);
  if (!changed) return;
  saved::Entry& entry = *out.journal.add_entries();
  entry.set_room(room.id);
  out.bytes += kJournalEntryBytes + (roster ? roster->ByteSizeLong() : 0);
  if (roster) *entry.mutable_roster() = std::move(*roster);
  if (inputs == nullptr) return;
  entry.set_tick(room.game.tick);
  save_inputs(*inputs, entry);
  entry.set_hash(hash_of(room.game));
}

void Persistence::write_all(const RoomData& room, Write& out) {
  write_results(out);
  idle_checkpoint_at_.reset();
  const bool closed = room.lifecycle.is<Lifecycle::Closed>();
  // Closing deletes the room's segments, so it waits for the replays that are copied from them.
  if (closed && replays_in_flight_ < results_.size()) return request_checkpoint();
  state_ = State::CheckpointInFlight;
  if (closed) return out.closed.push_back(room.id);
  // The jitter keeps rooms that were made together from always writing their checkpoints together.
  const Tick most = max_ticks_between_checkpoints(room);
  next_checkpoint_tick_ =
      room.game.tick + most - static_cast<Tick>(mix(room.id + room.game.tick) % (most / 2));
  Tick needed_from = replays_start_at(room.game, room.roster);
  for (std::size_t i = replays_in_flight_; i < results_.size(); ++i)
    needed_from = std::min(needed_from, results_[i].info.first_tick());
  out.checkpoints.push_back(
      {room.id, save_checkpoint(room), needed_from, room.lasts ? room.roster.owner : 0});
  out.bytes += out.checkpoints.back().checkpoint.size();
  if (room.attempt_in_progress()) out.started_runs.push_back({room.id, room.name, *room.config.daily});
  if (recording() && segment_.first_tick < room.game.tick) {
    out.bytes += segment_.frames.size();
    bytes_per_tick_ = segment_.frames.size() / (room.game.tick - segment_.first_tick);
    out.segments.push_back(std::move(segment_));
  }
  segment_ = {};
  record(room, {});
}

void Persistence::committed() {
  for (std::size_t i = replays_in_flight_; i < results_in_flight_; ++i) results_[i].replay_only = true;
  if (replays_in_flight_ > 0)
    results_.erase(results_.begin(), results_.begin() + static_cast<std::ptrdiff_t>(replays_in_flight_));
  results_in_flight_ = replays_in_flight_ = 0;
  if (state_ == State::CheckpointInFlight) state_ = State::Clean;
}

// Every score goes in this write. When many long lives end together, the replays that do not fit follow
// later.
void Persistence::write_results(Write& out) {
  results_in_flight_ = results_.size();
  replays_in_flight_ = 0;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    bytes += replay_bytes(results_[i]);
    if (i == 0 || bytes <= kMaxWriteBytes || results_[i].info.round()) replays_in_flight_ = i + 1;
  }
  for (std::size_t i = 0; i < results_.size(); ++i) {
    const Result& result = results_[i];
    if (i < replays_in_flight_) {
      out.results.push_back(result);
      out.bytes += replay_bytes(result);
    } else if (!result.replay_only) {
      Result& without_replay = out.results.emplace_back(result);
      without_replay.last_segment = {};
    }
  }
}

// An estimate, since the earlier segments are only in the store.
std::size_t Persistence::replay_bytes(const Result& result) const {
  const ReplaySegment& last = result.last_segment;
  if (last.frames.empty()) return 0;
  const Tick earlier_ticks = last.first_tick - std::min(last.first_tick, result.info.first_tick());
  return std::min(last.frames.size() + earlier_ticks * bytes_per_tick_, kMaxReplayBytes / 4);
}

Tick Persistence::max_ticks_between_checkpoints(const RoomData& room) const {
  if (store_ != StoreKind::Cluster) return kCheckpointTicks;
  return std::min(kCheckpointTicks, static_cast<Tick>(kLongestClusterJournal / room.config.rules.tick));
}

}  // namespace snakepit::server
