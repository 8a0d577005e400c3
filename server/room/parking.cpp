#include "server/room/parking.hpp"

namespace snakepit {
namespace {

constexpr Duration kExpiryCheckPeriod = Seconds(5);
constexpr std::size_t kMaxParkedRooms = 10'000;
constexpr std::size_t kMaxExpiredAtOnce = 64;
// Whoever comes later than this was not just carried over from another node.
constexpr Duration kShortBreak = Seconds(15);

}  // namespace

template <typename Before>
void Parking::evict_first(Before before) {
  Parked* first = nullptr;
  for (auto& entry : rooms_) {
    if (entry.second.counted && (first == nullptr || before(entry.second, *first))) first = &entry.second;
  }
  if (first == nullptr) return;
  uncount(*first);
  first->expires_at = next_check_ = {};
}

void Parking::add(ParkedRoom room, Time now) {
  bytes_ += room.checkpoint.size();
  ++count_;
  rooms_[room.id] = {std::move(room.checkpoint), now + room.kept_for, now, room.stopped_by};
  if (bytes_ > most_bytes_)
    evict_first([](const Parked& a, const Parked& b) { return a.checkpoint.size() > b.checkpoint.size(); });
  if (count_ > kMaxParkedRooms)
    evict_first([](const Parked& a, const Parked& b) { return a.expires_at < b.expires_at; });
}

std::pair<std::string, Break> Parking::take(RoomId id, Time now) {
  Parked room = std::move(rooms_.extract(id).mapped());
  uncount(room);
  return {std::move(room.checkpoint), now - room.parked_at < kShortBreak ? room.stopped_by : Break::Long};
}

void Parking::clear() { *this = Parking(most_bytes_); }

std::vector<RoomId> Parking::expired(Time now) {
  std::vector<RoomId> found;
  for (const auto& entry : rooms_) {
    if (entry.second.expires_at <= now && found.size() < kMaxExpiredAtOnce) found.push_back(entry.first);
  }
  next_check_ = now + (found.size() == kMaxExpiredAtOnce ? kDeadlineGrid : kExpiryCheckPeriod);
  return found;
}

void Parking::uncount(Parked& room) {
  if (!std::exchange(room.counted, false)) return;
  bytes_ -= room.checkpoint.size();
  --count_;
}

}  // namespace snakepit
