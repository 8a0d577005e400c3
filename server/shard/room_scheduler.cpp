#include "server/shard/room_scheduler.hpp"

#include <spdlog/spdlog.h>

#include "common/base/prefetch.hpp"
#include "common/protocol/convert.hpp"
#include "common/protocol/framing.hpp"
#include "server/runtime/invariant.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kCongestionPause = Millis(1);
// Ends a pass, so that many due rooms cannot keep the sockets waiting.
constexpr std::size_t kMaxRoomsInOneWrite = 512;
// Each result may take round trips to a database, during which the lease is not renewed.
constexpr std::size_t kMaxResultsInOneWrite = 256;
constexpr std::size_t kMaxRequestsWaitingForConfig = 8;
constexpr std::size_t kRoomsOnCoarseGrid = 512;

bool is_full(const Write& write) {
  return write.bytes >= kMaxWriteBytes || write.results.size() >= kMaxResultsInOneWrite;
}

}  // namespace

RoomScheduler::RoomScheduler(SchedulerPorts& ports, const RoomContext& context, ShardMetrics& metrics,
                             std::size_t max_suspended_bytes)
    : ports_(ports),
      context_(context),
      metrics_(metrics),
      suspended_(max_suspended_bytes),
      commit_(ports, metrics, [this](CommitEvent event) { on_commit_event(event); }) {}

void RoomScheduler::create(RoomId id, NewRoom room) {
  spdlog::debug("room {} opens in mode {}", room.name, room.config.settings.mode());
  add_slot(id, Room(id, std::move(room), next_context()));
}

void RoomScheduler::add_suspended(SuspendedRoom room) {
  suspended_.add(std::move(room), ports_.now());
  set_timer();
}

std::optional<Error> RoomScheduler::join(RoomId id, const Joiner& joiner) {
  if (state_ != State::Running) return shutting_down();
  Slot* slot = find_or_load(id);
  if (slot != nullptr && slot->room.closed()) {
    // Loading may have closed it.
    on_room_changed(id, *std::exchange(slot, nullptr));
    set_timer();
  }
  if (slot == nullptr) return Error{pb::ERROR_CODE_NO_SUCH_ROOM, "That room has closed."};
  std::optional<Error> error = slot->room.join(joiner, ports_.now());
  on_room_changed(id, *slot);
  set_timer();
  return error;
}

void RoomScheduler::request(RoomId id, const Subscriber& from, const pb::ClientMessage& message) {
  Slot* slot = find(id);
  if (slot == nullptr) return;
  if (!message.has_turn()) {
    pass_request(id, *slot, from, message);
  } else if (const std::optional<Direction> direction = from_wire(message.turn().direction())) {
    slot->room.turn(from, *direction, message.turn().tick(), message.turn().not_before());
    if (message.turn().tick() == 0) return;  // Only a turn that names a tick can make a contest tick early.
  }
  on_room_changed(id, *slot);
  set_timer();
}

void RoomScheduler::apply_change(RoomId id, Slot* slot, const Change& apply) {
  if (slot == nullptr) return;
  apply(slot->room, ports_.now());
  on_room_changed(id, *slot);
  set_timer();
}

std::vector<RoomId> RoomScheduler::loaded_rooms() const {
  std::vector<RoomId> ids;
  ids.reserve(rooms_.size());
  for (const auto& entry : rooms_) ids.push_back(entry.first);
  return ids;
}

void RoomScheduler::run() {
  const Time now = ports_.now();
  timer_at_ = Time::max();
  commit_.poll();
  if (state_ == State::Running) {
    if (now >= suspended_.next_check()) tend_suspended(now);
    if (ports_.congested()) congested_until_ = now + kCongestionPause;
    if (!commit_.busy() && now >= congested_until_) advance_due_rooms(now);
  } else {
    continue_stopping();
  }
  set_timer();
}

void RoomScheduler::on_written(bool committed) {
  commit_.on_written(committed);
  run();
}

void RoomScheduler::stop(std::function<void()> done) {
  state_ = State::Stopping;
  on_stopped_ = std::move(done);
  run();
}

void RoomScheduler::abandon() {
  commit_.abandon();
  rooms_in_commit_.clear();
  recent_.assign(kRecentLookups, {});
  rooms_.clear();
  deadlines_ = {};
  suspended_.clear();
  run();
}

// A commit costs as much as a hundred sends, so the first rooms fall due on every third point of the grid.
// The next fill the points between, before those rooms' sends make each other late.
RoomContext RoomScheduler::next_context() {
  const std::uint32_t number = ++context_.phase;
  RoomContext context = context_;
  if (rooms_.size() < kRoomsOnCoarseGrid) {
    context.phase = 3 * number;
  } else if (rooms_.size() < 3 * kRoomsOnCoarseGrid) {
    context.phase = 3 * (number / 2) + 1 + number % 2;
  }
  return context;
}

RoomScheduler::Slot& RoomScheduler::add_slot(RoomId id, Room room) {
  return rooms_.emplace(id, Slot{std::move(room), deadlines_.acquire()}).first->second;
}

RoomScheduler::Slot* RoomScheduler::loaded(RoomId id) {
  auto& recent = recent_[id % kRecentLookups];
  if (recent.first == id && recent.second != nullptr) return recent.second;
  const auto found = rooms_.find(id);
  recent = {id, found == rooms_.end() ? nullptr : &found->second};
  return recent.second;
}

// Finds nothing once the scheduler is stopping, so that the rooms are saved as they were.
RoomScheduler::Slot* RoomScheduler::find(RoomId id) {
  return state_ == State::Running ? loaded(id) : nullptr;
}

RoomScheduler::Slot* RoomScheduler::find_or_load(RoomId id) {
  if (!suspended_.contains(id) || state_ != State::Running) return find(id);
  const SuspendedRooms::Taken taken = suspended_.take(id, ports_.now());
  // This cannot fail: this process wrote the checkpoint, or has loaded it once already.
  saved::Checkpoint checkpoint;
  parse(taken.checkpoint, checkpoint);
  Slot& slot = add_slot(id, Room(id, checkpoint, next_context()));
  slot.room.mark_restored(taken.cause, taken.suspended_at);
  if (context_.hidden_names != nullptr) {
    for (const saved::HiddenName& hidden : context_.hidden_names->all())
      slot.room.hide_name(hidden, ports_.now());
  }
  return &slot;
}

void RoomScheduler::pass_request(RoomId id, Slot& slot, const Subscriber& from,
                                 const pb::ClientMessage& message) {
  if (slot.configuring && (slot.configuring->from == from || message.has_configure())) {
    auto& waiting = slot.configuring->waiting;
    if (waiting.size() < kMaxRequestsWaitingForConfig) {
      waiting.emplace_back(from, message);
      return;
    }
    return slot.room.refuse(from, message.request_id(),
                            {pb::ERROR_CODE_UNAVAILABLE, "The room is still changing its settings."},
                            ports_.now());
  }
  std::optional<pb::RoomSettings> settings = slot.room.request(from, message, ports_.now());
  if (!settings) return;
  slot.configuring = std::make_unique<PendingConfigure>(PendingConfigure{from});
  ports_.prepare_config(id, std::move(*settings),
                        [this, id, from, request_id = message.request_id()](ConfigResult result) {
                          finish_configure(id, from, request_id, std::move(result));
                        });
}

void RoomScheduler::finish_configure(RoomId id, const Subscriber& from, std::uint32_t request_id,
                                     ConfigResult result) {
  Slot* slot = find(id);
  if (slot == nullptr || !slot->configuring || slot->configuring->from != from) return;
  const std::unique_ptr<PendingConfigure> finished = std::move(slot->configuring);
  slot->room.configure(from, request_id, std::move(result), ports_.now());
  for (const auto& [sender, message] : finished->waiting) pass_request(id, *slot, sender, message);
  on_room_changed(id, *slot);
  set_timer();
}

void RoomScheduler::tend_suspended(Time now) {
  for (const auto& [id, step] : suspended_.due(now)) {
    if (step == SuspendedRooms::Step::Park) {
      suspended_.take(id, now);
      ports_.park(id);
      continue;
    }
    Slot& slot = *find_or_load(id);
    step == SuspendedRooms::Step::PostScores ? slot.room.post_scores(now) : slot.room.close(now);
    on_room_changed(id, slot);
  }
}

void RoomScheduler::advance_due_rooms(Time now) {
  auto& due = rooms_in_commit_;
  while (deadlines_.earliest() <= now && due.size() < kMaxRoomsInOneWrite) {
    const RoomId id = deadlines_.pop();
    due.emplace_back(id, loaded(id));
  }
  if (due.empty()) return;
  PendingCommit commit;
  commit.ticks_due.reserve(due.size());
  std::size_t advanced = 0;
  for (; advanced < due.size() && !is_full(commit.write); ++advanced) {
    // Three stages: a room's slot, then its players, then its tiles. Each needs the one before in the cache.
    if (advanced + 3 < due.size()) prefetch(due[advanced + 3].second, 1);
    if (advanced + 2 < due.size()) due[advanced + 2].second->room.prefetch_players();
    if (advanced + 1 < due.size()) due[advanced + 1].second->room.prefetch_tiles();
    Slot& slot = *due[advanced].second;
    invariant(!slot.in_commit, "a room has one uncommitted tick at most");
    slot.in_commit = true;
    Room& room = slot.room;
    const TickSchedule before = room.schedule();
    const Tick tick = room.game().tick;
    room.advance(now, scratch_, commit.write, commit.outbox);
    if (room.game().tick == tick) continue;
    commit.ticks_due.push_back(std::min(before.due().value_or(now), now));
    metrics_.ticks_skipped.add(room.schedule().skipped() - before.skipped());
  }
  for (; due.size() > advanced; due.pop_back()) enqueue(due.back().first, *due.back().second);
  commit_.begin_commit(std::move(commit));
}

// Saves the rooms in as many writes as their size needs.
void RoomScheduler::continue_stopping() {
  if (commit_.busy() || state_ == State::Stopped) return;
  const bool first_write = std::exchange(state_, State::SavingAll) == State::Stopping;
  if (first_write && context_.store_kind != StoreKind::None) {
    for (const auto& entry : rooms_) left_to_save_.push_back(entry.first);
  }
  if (!left_to_save_.empty() && !metrics_.last_save_failed) {
    PendingCommit commit;
    for (; !left_to_save_.empty() && !is_full(commit.write); left_to_save_.pop_back()) {
      const auto found = rooms_.find(left_to_save_.back());
      if (found == rooms_.end()) continue;
      found->second.room.write_all(commit.write);
      rooms_in_commit_.emplace_back(found->first, &found->second);
    }
    commit_.begin_commit(std::move(commit));
    if (commit_.busy()) return;
  }
  state_ = State::Stopped;
  std::exchange(on_stopped_, nullptr)();
}

void RoomScheduler::on_commit_event(CommitEvent event) {
  if (event == CommitEvent::GivenUp) {
    metrics_.last_save_failed = true;
    return rooms_in_commit_.clear();
  }
  for (const auto& [id, slot] : rooms_in_commit_) {
    slot->in_commit = false;
    slot->room.committed();
    if (state_ == State::SavingAll && slot->room.has_more_to_write()) left_to_save_.push_back(id);
    on_room_changed(id, *slot);
  }
  rooms_in_commit_.clear();
  if (event != CommitEvent::CommittedLate) return;
  for (auto& [id, slot] : rooms_) {
    slot.room.resume_after_stall(ports_.now());
    enqueue(id, slot);
  }
}

// Reports the room to the lobby, and then queues or unloads it.
void RoomScheduler::on_room_changed(RoomId id, Slot& slot) {
  Room& room = slot.room;
  if (room.take_listing_change())
    ports_.update_listing(id, room.closed() ? std::nullopt : std::optional(room.listing()));
  if (slot.in_commit || !room.can_unload()) return enqueue(id, slot);
  spdlog::debug("room {} {}", room.name(), room.closed() ? "closes" : "is suspended");
  if (!room.closed()) suspended_.add(suspended_form(id, room), ports_.now());
  deadlines_.release(slot.handle);
  recent_[id % kRecentLookups] = {};
  rooms_.erase(id);
}

void RoomScheduler::enqueue(RoomId id, Slot& slot) {
  if (!slot.in_commit) deadlines_.set(slot.handle, id, slot.room.deadline());
}

void RoomScheduler::set_timer() {
  if (state_ == State::Stopped) return;
  Time next = commit_.next_poll();
  if (state_ == State::Running) {
    // Rooms that fall due during a write wait for its answer. The answer usually comes first, so the timer is
    // set for them now, which saves setting it twice.
    if (!commit_.busy() || deadlines_.earliest() > ports_.now())
      next = std::min(next, std::max(deadlines_.earliest(), congested_until_));
    next = std::min(next, suspended_.next_check());
  }
  if (next >= timer_at_) return;
  timer_at_ = next;
  ports_.wake_at(next);
}

}  // namespace snakepit::server
