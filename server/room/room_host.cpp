#include "server/room/room_host.hpp"

#include <spdlog/spdlog.h>

#include "common/protocol/convert.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit {
namespace {

constexpr Duration kStallLimit = Millis(500);
constexpr Duration kSecondLook = Millis(25);
constexpr Duration kCongestionPause = Millis(1);
constexpr Duration kProbePeriod = Seconds(1);
constexpr Duration kExpiryCheckPeriod = Seconds(5);
constexpr std::size_t kMaxParkedRooms = 10'000;
constexpr std::size_t kMaxExpiredAtOnce = 64;
// While the store is lost, closed rooms wait in memory to write their scores, up to this many rooms in all.
constexpr std::size_t kMaxRoomsWithClosedOnes = 5000;
// Past this a pass ends, so that a crowd of rooms cannot keep the sockets waiting.
constexpr std::size_t kMaxRoomsInOneWrite = 512;

}  // namespace

void RoomHost::create(RoomId id, NewRoom room) {
  spdlog::debug("room {} opens in mode {}", room.name, room.plan.settings.mode());
  adopt(id, Room(id, std::move(room), next_venue()));
}

void RoomHost::park(ParkedRoom room) {
  if (parked_.size() >= kMaxParkedRooms) {
    const auto sooner = [](const auto& a, const auto& b) {
      return a.second.expires_at < b.second.expires_at;
    };
    std::min_element(parked_.begin(), parked_.end(), sooner)->second.expires_at = {};
    next_expiry_check_ = {};
  }
  parked_[room.id] = {std::move(room.checkpoint), ports_.now() + room.kept_for};
  arm();
}

std::optional<Refusal> RoomHost::enter(RoomId id, const Visitor& visitor) {
  if (stopping_) return Refusal{pb::ERROR_CODE_SHUTTING_DOWN, "The server is shutting down."};
  Slot* slot = parked_.contains(id) ? unpark(id) : find(id);
  if (slot == nullptr || slot->room.closed())
    return Refusal{pb::ERROR_CODE_NO_SUCH_ROOM, "That room has closed."};
  std::optional<Refusal> refusal = slot->room.enter(visitor, ports_.now());
  review(id, *slot);
  arm();
  return refusal;
}

void RoomHost::exit(RoomId id, const Subscriber& subscriber, Exit how) {
  Slot* slot = find(id);
  if (slot == nullptr || stopping_) return;
  slot->room.exit(subscriber, how, ports_.now());
  review(id, *slot);
  arm();
}

void RoomHost::request(RoomId id, const Subscriber& from, const pb::ClientMessage& message) {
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

void RoomHost::run() {
  const Time now = ports_.now();
  armed_for_.reset();
  watch_store(now);
  if (now >= next_expiry_check_ && !stopping_) expire_parked(now);
  if (ports_.congested()) held_until_ = now + kCongestionPause;
  if (!flight_ && !stopping_ && now >= held_until_) advance_due(now);
  if (!flight_ && stopping_ && !std::exchange(last_write_made_, true) && stores_) {
    Write write;
    for (auto& entry : rooms_) entry.second.room.write_last(write);
    launch(std::move(write), {});
  }
  if (!flight_ && stopping_ && on_stopped_) std::exchange(on_stopped_, nullptr)();
  arm();
}

void RoomHost::written(const std::string& error) {
  const Time now = ports_.now();
  const bool awaited = --writes_out_ == 0 && flight_;
  if (awaited && error.empty()) {
    land(*std::exchange(flight_, std::nullopt), true);
  } else if (awaited) {
    lose_store(error, now);
  } else if (std::exchange(probing_, false) && error.empty() &&
             now < probe_at_ - kProbePeriod + kStallLimit) {
    spdlog::info("the store works again; saving every room afresh");
    store_lost_ = false;
    for (auto& [id, slot] : rooms_) {
      slot.room.checkpoint_soon(now);
      queue(id, slot);
    }
  }
  run();
}

void RoomHost::stop(std::function<void()> done) {
  stopping_ = true;
  on_stopped_ = std::move(done);
  run();
}

RoomHost::Slot& RoomHost::adopt(RoomId id, Room room) {
  if (store_lost_) room.lost_track(ports_.now());
  return rooms_.emplace(id, Slot{std::move(room)}).first->second;
}

RoomHost::Slot* RoomHost::find(RoomId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second;
}

RoomHost::Slot* RoomHost::unpark(RoomId id) {
  // This process wrote the checkpoint, or has loaded it once already.
  saved::Checkpoint checkpoint;
  parse(parked_.extract(id).mapped().checkpoint, checkpoint);
  Slot& slot = adopt(id, Room(id, checkpoint, next_venue()));
  slot.room.suspend();
  return &slot;
}

void RoomHost::expire_parked(Time now) {
  next_expiry_check_ = now + kExpiryCheckPeriod;
  std::vector<RoomId> expired;
  for (const auto& entry : parked_) {
    if (entry.second.expires_at <= now && expired.size() < kMaxExpiredAtOnce) expired.push_back(entry.first);
  }
  if (expired.size() == kMaxExpiredAtOnce) next_expiry_check_ = now + kDeadlineGrid;
  for (const RoomId id : expired) {
    Slot& slot = *unpark(id);
    slot.room.close(now);
    review(id, slot);
  }
}

void RoomHost::advance_due(Time now) {
  const bool saving = stores_ && !store_lost_;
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
  for (std::size_t i = 0; i < flight.rooms.size(); ++i) {
    if (i + 1 < flight.rooms.size()) flight.rooms[i + 1].second->room.prefetch();
    flight.rooms[i].second->room.advance(now, bench_, saving ? &write : nullptr, flight.outbox);
  }
  if (write.empty()) return land(std::move(flight), !store_lost_);
  launch(std::move(write), std::move(flight));
}

void RoomHost::launch(Write write, Flight flight) {
  write.journal.set_rules_version(kRulesVersion);
  flight.stalls_at = ports_.now() + kStallLimit;
  flight_ = std::move(flight);
  ++writes_out_;
  ports_.write(std::move(write));
}

void RoomHost::land(Flight flight, bool committed) {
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
  std::uint32_t thread = 0;
  for (Batch& batch : flight.outbox.batches()) {
    if (!batch.deliveries.empty()) ports_.deliver(thread, std::move(batch));
    ++thread;
  }
}

void RoomHost::watch_store(Time now) {
  if (flight_ && now >= flight_->stalls_at) {
    // If it was this whole process that stood still, the answer is about to come.
    flight_->stalls_at = now + kSecondLook;
    if (std::exchange(flight_->second_look, true)) lose_store("a write has taken over 500 ms", now);
  }
  if (store_lost_ && writes_out_ == 0 && now >= probe_at_ && !stopping_) {
    probe_at_ = now + kProbePeriod;
    probing_ = true;
    ++writes_out_;
    ports_.write({.probe = true});
  }
}

void RoomHost::lose_store(const std::string& why, Time now) {
  spdlog::error("the store is failing ({}); play goes on unsaved", why);
  store_lost_ = true;
  probe_at_ = now + kProbePeriod;
  for (auto& [id, slot] : rooms_) {
    slot.room.lost_track(now);
    queue(id, slot);
  }
  land(*std::exchange(flight_, std::nullopt), false);
}

// After anything has touched a room.
void RoomHost::review(RoomId id, Slot& slot) {
  Room& room = slot.room;
  if (room.take_listing_change())
    ports_.report(id, room.closed() ? std::nullopt : std::optional(room.listing()));
  const bool given_up =
      store_lost_ && room.closed() && !room.deadline() && rooms_.size() > kMaxRoomsWithClosedOnes;
  if (slot.in_flight || !(room.finished() || room.dormant() || given_up)) return queue(id, slot);
  spdlog::debug("room {} {}", room.name(), room.closed() ? "closes" : "is suspended");
  if (!room.closed()) park({id, room.checkpoint(), {}, room.kept_for()});
  rooms_.erase(id);
}

void RoomHost::queue(RoomId id, Slot& slot) {
  const std::optional<Time> deadline = slot.room.deadline();
  if (slot.in_flight || deadline == slot.queued_for) return;
  slot.queued_for = deadline;
  if (deadline) deadlines_.emplace(*deadline, id);
}

void RoomHost::arm() {
  Time next = flight_ ? flight_->stalls_at : Time::max();
  // Rooms that fall due during a write wait for its answer, and then share the next. Usually the answer
  // comes first, so aiming at them now saves setting the timer twice.
  if (!stopping_ && !deadlines_.empty() && (!flight_ || deadlines_.top().first > ports_.now())) {
    next = std::min(next, std::max(deadlines_.top().first, held_until_));
  }
  if (store_lost_ && writes_out_ == 0 && !stopping_) next = std::min(next, probe_at_);
  if (!parked_.empty() && !stopping_) next = std::min(next, next_expiry_check_);
  if (next == Time::max() || (armed_for_ && *armed_for_ <= next)) return;
  armed_for_ = next;
  ports_.wake_at(next);
}

}  // namespace snakepit
