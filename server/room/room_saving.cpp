// What a room gives the store, and how it comes back from that.
#include "common/protocol/framing.hpp"
#include "server/room/room.hpp"
#include "server/room/saved_game.hpp"

namespace snakepit::server {
namespace {

constexpr std::uint32_t kCheckpointFormat = 1;
// Bounds the journal that a restart must replay, and the distance between a replay's keyframes.
constexpr Tick kCheckpointTicks = 200;

// A node that takes a room over reads the journal back to its checkpoint, with every other room's ticks in
// it, so a slow room must not let that grow long.
Tick ticks_between_checkpoints(const RoomContext& venue, Millis period) {
  constexpr Duration kLongestJournal = Seconds(30);
  return venue.clustered ? std::min(kCheckpointTicks, static_cast<Tick>(kLongestJournal / period))
                         : kCheckpointTicks;
}

RoomConfig saved_plan(const saved::Checkpoint& checkpoint) {
  require_intact(checkpoint.format() == kCheckpointFormat, "the checkpoint has an unknown format");
  const auto map = checkpoint.has_map() ? std::make_shared<const Map>(load_map(checkpoint.map())) : nullptr;
  return {checkpoint.settings(), saved_rules(checkpoint.settings(), map), checkpoint.seed(),
          checkpoint.ranked()};
}

}  // namespace

Room::Room(RoomId id, const saved::Checkpoint& checkpoint, const RoomContext& venue)
    : pace_(venue.phase),

      needs_checkpoint_(false),
      hostless_(checkpoint.quick() || checkpoint.standing()),
      standing_(checkpoint.standing()),
      id_(id),
      venue_(venue),
      plan_(saved_plan(checkpoint)),
      name_(checkpoint.name()),
      lock_(checkpoint.lock()) {
  game_ = load_game(checkpoint.game(), plan_.rules);
  roster_ = load_roster(checkpoint.roster(), plan_.rules.seats);
  pace_.stop(period());
  checkpoint_due_ = game_.tick + ticks_between_checkpoints(venue_, plan_.rules.tick);
}

// The journal can only be dropped up to the oldest entry that a room needs, so a room that stops needs none.
// But a checkpoint may be large and a request is small, so one that keeps changing does not get one each
// time.
void Room::plan_checkpoint(bool changed, Time now) {
  constexpr Duration kQuietAfterCheckpoint = Seconds(5);
  const bool deserted = sleep_ == Sleep::Suspended && spectators_.empty();
  if (changed && !pace_.due()) checkpoint_at_ = deserted ? now : quiet_until_;
  if (!checkpoint_at_ || *checkpoint_at_ > now) return;
  needs_checkpoint_ = true;
  quiet_until_ = now + kQuietAfterCheckpoint;
}

void Room::write(const Inputs* inputs, const saved::Roster* roster, Write& write) {
  results_written_ = results_.size();
  write.results.insert(write.results.end(), results_.begin(), results_.end());
  if (needs_checkpoint_ || unsaved_ || game_.tick >= checkpoint_due_) return write_checkpoint(write);
  if (inputs == nullptr && roster == nullptr) return;
  saved::Entry& entry = *write.journal.add_entries();
  entry.set_room(id_);
  if (roster != nullptr) *entry.mutable_roster() = *roster;
  if (inputs == nullptr) return;
  entry.set_tick(game_.tick);
  save_inputs(*inputs, entry);
  entry.set_hash(hash_of(game_));
}

void Room::write_checkpoint(Write& write) {
  needs_checkpoint_ = false;
  checkpoint_at_.reset();
  writing_checkpoint_ = true;
  if (closed_) return write.closed.push_back(id_);
  // Rooms that were made together would otherwise all write theirs together, for ever.
  const Tick most = ticks_between_checkpoints(venue_, plan_.rules.tick);
  checkpoint_due_ = game_.tick + most - static_cast<Tick>(mix(id_ + game_.tick) % (most / 2));
  write.checkpoints.push_back({id_, checkpoint(), replays_start_at(game_, roster_)});
  if (!reel_.frames.empty() && reel_.first_tick < game_.tick) write.reels.push_back(std::move(reel_));
  reel_ = {};
  record({});
}

void Room::write_last(Write& write_to) {
  needs_checkpoint_ = true;
  write(nullptr, nullptr, write_to);
}

std::string Room::checkpoint() const {
  saved::Checkpoint checkpoint;
  checkpoint.set_format(kCheckpointFormat);
  checkpoint.set_rules_version(kRulesVersion);
  checkpoint.set_name(name_);
  checkpoint.set_quick(hostless_ && !standing_);
  checkpoint.set_standing(standing_);
  checkpoint.set_lock(lock_);
  *checkpoint.mutable_settings() = plan_.settings;
  checkpoint.set_seed(plan_.seed);
  checkpoint.set_ranked(plan_.ranked);
  if (plan_.rules.map) save_map(*plan_.rules.map, *checkpoint.mutable_map());
  save_roster(roster_, *checkpoint.mutable_roster());
  save_game(game_, *checkpoint.mutable_game());
  return checkpoint.SerializeAsString();
}

void Room::committed() {
  if (results_written_ > 0)
    results_.erase(results_.begin(),
                   results_.begin() + static_cast<std::ptrdiff_t>(std::exchange(results_written_, 0)));
  if (std::exchange(writing_checkpoint_, false) && std::exchange(unsaved_, false)) {
    state_untold_ = true;
    attend(Time{});
  }
}

void Room::lost_track(Time now) {
  constexpr std::size_t kMaxUnsavedResults = 1000;
  constexpr std::size_t kMaxUnsavedReplays = 8;
  results_written_ = 0;
  writing_checkpoint_ = false;
  if (results_.size() > kMaxUnsavedResults) results_.resize(kMaxUnsavedResults);
  // Their scores are kept, but only the first few keep a replay.
  for (std::size_t i = kMaxUnsavedReplays; i < results_.size(); ++i)
    std::string().swap(results_[i].last_reel.frames);
  if (std::exchange(unsaved_, true)) return;
  state_untold_ = true;
  attention_at_ = now;
}

void Room::checkpoint_soon(Time now) {
  needs_checkpoint_ = true;
  attention_at_ = now;
}

void Room::replay(const saved::Entry& entry, TickScratch& bench) {
  if (reel_.frames.empty()) record({});
  std::string stream;
  if (entry.has_roster()) {
    roster_ = load_roster(entry.roster(), plan_.rules.seats);
    append_state(stream);
  }
  if (entry.tick() != 0) {
    play_tick(load_inputs(entry, plan_.rules), bench);
    require_intact(game_.tick == entry.tick() && hash_of(game_) == entry.hash(),
                   "the journal does not replay to its hash");
    pace_.stop(period());
    if (pace_.take_change(game_.tick + 1)) append_schedule(stream);
    if (!reel_.frames.empty()) append_frame(stream, bench.snapshot);
  }
  record(stream);
}

}  // namespace snakepit::server
