#include "server/shard/suspended_rooms.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kExpiryCheckPeriod = Seconds(5);
constexpr std::size_t kMaxParkedRooms = 10'000;
// Rooms that come from the store may pass the limits by this factor, so that a node can hold two others' as
// well.
constexpr std::size_t kSlackForRestored = 3;
// A player with more rooms than this is the first to lose one.
constexpr int kFairShare = 5;
constexpr std::size_t kMaxExpiredAtOnce = 64;
// Whoever comes later than this was not just carried over from another node.
constexpr Duration kShortBreak = Seconds(15);

}  // namespace

template <typename Before>
void SuspendedRooms::evict_first(Before before) {
  Parked* first = nullptr;
  for (auto& entry : rooms_) {
    if (entry.second.hoard != nullptr && (first == nullptr || before(entry.second, *first)))
      first = &entry.second;
  }
  if (first == nullptr) return;
  uncount(*first);
  first->expires_at = next_check_ = {};
}

void SuspendedRooms::add(SuspendedRoom room, Time now) {
  Parked& parked = rooms_[room.id] = {std::move(room.checkpoint), now + room.kept_for, now, room.stopped_by};
  // Its players are on their way back.
  if (room.was_in_use) return;
  const auto& kept_for = room.listing.kept_for;
  parked.hoard = &*hoards_.try_emplace(kept_for.empty() ? "" : kept_for.front().first).first;
  ++parked.hoard->second;
  bytes_ += parked.checkpoint.size();
  ++count_;
  const std::size_t slack = room.restored ? kSlackForRestored : 1;
  if (bytes_ / slack > most_bytes_)
    evict_first([](const Parked& a, const Parked& b) { return a.checkpoint.size() > b.checkpoint.size(); });
  const auto claim = [](const Parked& one) {
    return std::pair(-std::max(one.hoard->second, kFairShare), one.expires_at);
  };
  if (count_ > kMaxParkedRooms * slack)
    evict_first([&](const Parked& a, const Parked& b) { return claim(a) < claim(b); });
}

std::pair<std::string, SuspendCause> SuspendedRooms::take(RoomId id, Time now) {
  Parked room = std::move(rooms_.extract(id).mapped());
  uncount(room);
  return {std::move(room.checkpoint),
          now - room.parked_at < kShortBreak ? room.stopped_by : SuspendCause::Long};
}

void SuspendedRooms::clear() { *this = SuspendedRooms(most_bytes_); }

std::vector<RoomId> SuspendedRooms::expired(Time now) {
  std::vector<RoomId> found;
  for (const auto& entry : rooms_) {
    if (entry.second.expires_at <= now && found.size() < kMaxExpiredAtOnce) found.push_back(entry.first);
  }
  next_check_ = now + (found.size() == kMaxExpiredAtOnce ? kDeadlineGrid : kExpiryCheckPeriod);
  return found;
}

void SuspendedRooms::uncount(Parked& room) {
  Hoards::value_type* hoard = std::exchange(room.hoard, nullptr);
  if (hoard == nullptr) return;
  if (--hoard->second == 0) hoards_.erase(hoards_.find(hoard->first));
  bytes_ -= room.checkpoint.size();
  --count_;
}

}  // namespace snakepit::server
