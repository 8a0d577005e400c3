#include "server/shard/room_scheduler.hpp"

#include <spdlog/spdlog.h>

#include "common/protocol/convert.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kStallLimit = Millis(500);
constexpr Duration kSecondLook = Millis(25);
constexpr Duration kCongestionPause = Millis(1);
constexpr Duration kProbePeriod = Seconds(1);
// In a cluster, rooms that have stood still for this long count down before they go on.
constexpr Duration kInterruption = Seconds(1);
// While the store is lost, closed rooms wait in memory to write their scores, up to this many rooms in all.
constexpr std::size_t kMaxRoomsWithClosedOnes = 5000;
// Past this a pass ends, so that a crowd of rooms cannot keep the sockets waiting.
constexpr std::size_t kMaxRoomsInOneWrite = 512;
// Or this: a result may take round trips to a database, and the lease is not renewed meanwhile.
constexpr std::size_t kMaxResultsInOneWrite = 256;

}  // namespace

void RoomScheduler::create(RoomId id, NewRoom room) {
  spdlog::debug("room {} opens in mode {}", room.name, room.plan.settings.mode());
  adopt(id, Room(id, std::move(room), next_venue()));
}

void RoomScheduler::park(SuspendedRoom room) {
  parked_.add(std::move(room), ports_.now());
  arm();
}

std::optional<Error> RoomScheduler::enter(RoomId id, const Joiner& visitor) {
  if (stopping_) return Error{pb::ERROR_CODE_SHUTTING_DOWN, "The server is shutting down."};
  Slot* slot = parked_.contains(id) ? unpark(id) : find(id);
  if (slot == nullptr || slot->room.closed())
    return Error{pb::ERROR_CODE_NO_SUCH_ROOM, "That room has closed."};
  std::optional<Error> refusal = slot->room.enter(visitor, ports_.now());
  review(id, *slot);
  arm();
  return refusal;
}

void RoomScheduler::exit(RoomId id, const Subscriber& subscriber, LeaveReason how) {
  Slot* slot = find(id);
  if (slot == nullptr || stopping_) return;
  slot->room.exit(subscriber, how, ports_.now());
  review(id, *slot);
  arm();
}

void RoomScheduler::request(RoomId id, const Subscriber& from, const pb::ClientMessage& message) {
  Slot* slot = find(id);
  if (slot == nullptr || stopping_) return;
  if (!message.has_turn()) {
    slot->room.request(from, message, ports_.now());
  } else if (const std::optional<Direction> direction = from_wire(message.turn().direction())) {
    slot->room.turn(from, *direction, message.turn().tick());
    if (message.turn().tick() == 0) return;  // Only an aimed turn can bring a tick forward.
  }
  review(id, *slot);
  arm();
}

void RoomScheduler::close(RoomId id, std::string_view why) {
  if (stopping_) return;
  Slot* slot = parked_.contains(id) ? unpark(id) : find(id);
  if (slot == nullptr) return;
  slot->room.close(ports_.now(), why);
  review(id, *slot);
  arm();
}

void RoomScheduler::run() {
  const Time now = ports_.now();
  armed_for_.reset();
  venue_.clustered ? watch_lease(now) : watch_store(now);
  if (now >= parked_.next_check() && !stopping_) expire_parked(now);
  if (ports_.congested()) held_until_ = now + kCongestionPause;
  if (!flight_ && !stopping_ && now >= held_until_) advance_due(now);
  if (!flight_ && stopping_ && !std::exchange(last_write_made_, true) && venue_.stores) {
    Write write;
    for (auto& entry : rooms_) entry.second.room.write_last(write);
    // On a single host even an empty write takes the new names with it.
    if (!write.empty() || !venue_.clustered) launch(std::move(write), {});
  }
  if (!flight_ && stopping_ && on_stopped_) std::exchange(on_stopped_, nullptr)();
  arm();
}

void RoomScheduler::written(const std::string& error) {
  if (writes_out_ == 0) return;  // It was abandoned.
  const Time now = ports_.now();
  const bool awaited = --writes_out_ == 0 && flight_;
  if (awaited && venue_.clustered) {
    flight_->committed = true;
  } else if (awaited && error.empty()) {
    land(*std::exchange(flight_, std::nullopt), true);
  } else if (awaited) {
    lose_store(error, now);
  } else if (std::exchange(probing_, false) && error.empty() &&
             now < probe_at_ - kProbePeriod + kStallLimit) {
    spdlog::info("the store works again; saving every room afresh");
    metrics_.store_failing = store_lost_ = false;
    for (auto& [id, slot] : rooms_) {
      slot.room.checkpoint_soon(now);
      queue(id, slot);
    }
  }
  run();
}

void RoomScheduler::stop(std::function<void()> done) {
  stopping_ = true;
  on_stopped_ = std::move(done);
  run();
}

void RoomScheduler::abandon() {
  flight_.reset();
  writes_out_ = 0;
  rooms_.clear();
  deadlines_ = {};
  parked_.clear();
  run();
}

RoomContext RoomScheduler::next_venue() {
  ++venue_.phase;
  return venue_;
}

RoomScheduler::Slot& RoomScheduler::adopt(RoomId id, Room room) {
  if (store_lost_) room.lost_track(ports_.now());
  return rooms_.emplace(id, Slot{std::move(room)}).first->second;
}

RoomScheduler::Slot* RoomScheduler::find(RoomId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second;
}

RoomScheduler::Slot* RoomScheduler::unpark(RoomId id) {
  const auto [bytes, stopped_by] = parked_.take(id, ports_.now());
  // This process wrote the checkpoint, or has loaded it once already.
  saved::Checkpoint checkpoint;
  parse(bytes, checkpoint);
  Slot& slot = adopt(id, Room(id, checkpoint, next_venue()));
  slot.room.suspend(stopped_by);
  return &slot;
}

void RoomScheduler::expire_parked(Time now) {
  for (const RoomId id : parked_.expired(now)) {
    Slot& slot = *unpark(id);
    slot.room.close(now);
    review(id, slot);
  }
}

void RoomScheduler::advance_due(Time now) {
  const bool saving = venue_.stores && !store_lost_;
  Write write;
  Flight flight;
  while (!deadlines_.empty() && deadlines_.top().first <= now && flight.rooms.size() < kMaxRoomsInOneWrite) {
    const auto [due, id] = deadlines_.top();
    deadlines_.pop();
    Slot* slot = find(id);
    if (slot == nullptr || slot->queued_for != due) continue;
    slot->queued_for.reset();
    slot->in_flight = true;
    flight.rooms.emplace_back(id, slot);
  }
  std::size_t i = 0;
  for (; i < flight.rooms.size() && write.results.size() < kMaxResultsInOneWrite; ++i) {
    if (i + 1 < flight.rooms.size()) flight.rooms[i + 1].second->room.prefetch();
    Room& room = flight.rooms[i].second->room;
    const TickSchedule before = room.pace();
    const Tick tick = room.game().tick;
    room.advance(now, bench_, saving ? &write : nullptr, flight.outbox);
    if (room.game().tick == tick) continue;
    flight.ticks_due.push_back(std::min(before.due().value_or(now), now));
    metrics_.ticks_skipped.add(room.pace().skipped() - before.skipped());
  }
  for (; flight.rooms.size() > i; flight.rooms.pop_back()) {
    const auto [id, slot] = flight.rooms.back();
    slot->in_flight = false;
    queue(id, *slot);
  }
  if (write.empty()) return land(std::move(flight), !store_lost_);
  launch(std::move(write), std::move(flight));
}

void RoomScheduler::launch(Write write, Flight flight) {
  write.journal.set_rules_version(kRulesVersion);
  flight.launched_at = ports_.now();
  flight.look_at = flight.launched_at + kStallLimit;
  flight_ = std::move(flight);
  ++writes_out_;
  ports_.write(std::move(write));
}

void RoomScheduler::land(Flight flight, bool committed) {
  for (const auto& [id, in_flight] : flight.rooms) {
    Slot& slot = *in_flight;
    slot.in_flight = false;
    if (committed) {
      slot.room.committed();
    } else {
      slot.room.lost_track(ports_.now());
    }
    review(id, slot);
  }
  const Time now = ports_.now();
  for (const Time due : flight.ticks_due) metrics_.tick_lateness.add(now - due);
  std::uint32_t thread = 0;
  for (Batch& batch : flight.outbox.batches()) {
    if (!batch.deliveries.empty()) ports_.deliver(thread, std::move(batch));
    ++thread;
  }
}

void RoomScheduler::watch_store(Time now) {
  if (flight_ && now >= flight_->look_at) {
    // If it was this whole process that stood still, the answer is about to come.
    flight_->look_at = now + kSecondLook;
    if (std::exchange(flight_->second_look, true)) lose_store("a write has taken over 500 ms", now);
  }
  if (store_lost_ && writes_out_ == 0 && now >= probe_at_ && !stopping_) {
    probe_at_ = now + kProbePeriod;
    probing_ = true;
    ++writes_out_;
    ports_.write({.probe = true});
  }
}

// In a cluster a write is repeated until it is committed, and the rooms wait for it however long that takes.
void RoomScheduler::watch_lease(Time now) {
  if (!flight_) return;
  if (!flight_->committed || !ports_.holds_lease()) {
    flight_->look_at = now + (flight_->committed ? kSecondLook : kStallLimit);
    return;
  }
  const bool interrupted = now - flight_->launched_at >= kInterruption;
  land(*std::exchange(flight_, std::nullopt), true);
  if (!interrupted) return;
  for (auto& [id, slot] : rooms_) {
    slot.room.interrupted(now);
    queue(id, slot);
  }
}

void RoomScheduler::lose_store(const std::string& why, Time now) {
  spdlog::error("the store is failing ({}); play goes on unsaved", why);
  metrics_.store_failing = store_lost_ = true;
  probe_at_ = now + kProbePeriod;
  for (auto& [id, slot] : rooms_) {
    slot.room.lost_track(now);
    queue(id, slot);
  }
  land(*std::exchange(flight_, std::nullopt), false);
}

// After anything has touched a room.
void RoomScheduler::review(RoomId id, Slot& slot) {
  Room& room = slot.room;
  if (room.take_listing_change())
    ports_.report(id, room.closed() ? std::nullopt : std::optional(room.listing()));
  const bool given_up =
      store_lost_ && room.closed() && !room.deadline() && rooms_.size() > kMaxRoomsWithClosedOnes;
  if (slot.in_flight || !(room.finished() || room.dormant() || given_up)) return queue(id, slot);
  spdlog::debug("room {} {}", room.name(), room.closed() ? "closes" : "is suspended");
  if (!room.closed()) park({id, room.checkpoint(), room.listing(), room.kept_for()});
  rooms_.erase(id);
}

void RoomScheduler::queue(RoomId id, Slot& slot) {
  const std::optional<Time> deadline = slot.room.deadline();
  if (slot.in_flight || deadline == slot.queued_for) return;
  slot.queued_for = deadline;
  if (deadline) deadlines_.emplace(*deadline, id);
}

void RoomScheduler::arm() {
  Time next = flight_ ? flight_->look_at : Time::max();
  // Rooms that fall due during a write wait for its answer, and then share the next. Usually the answer
  // comes first, so aiming at them now saves setting the timer twice.
  if (!stopping_ && !deadlines_.empty() && (!flight_ || deadlines_.top().first > ports_.now())) {
    next = std::min(next, std::max(deadlines_.top().first, held_until_));
  }
  if (store_lost_ && writes_out_ == 0 && !stopping_) next = std::min(next, probe_at_);
  if (!stopping_) next = std::min(next, parked_.next_check());
  if (next == Time::max() || (armed_for_ && *armed_for_ <= next)) return;
  armed_for_ = next;
  ports_.wake_at(next);
}

}  // namespace snakepit::server
