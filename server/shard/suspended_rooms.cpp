#include "server/shard/suspended_rooms.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kExpiryCheckPeriod = Seconds(5);
constexpr std::size_t kMaxSuspendedRooms = 10'000;
// Rooms that come from the store may pass the limits by this factor, so that a node can also hold
// the rooms of two other nodes.
constexpr std::size_t kSlackForRestored = 3;
// A player with more rooms than this is the first to lose one.
constexpr int kFairShare = 5;
constexpr std::size_t kMaxExpiredAtOnce = 64;
// A player who returns later than this gets the long countdown, even after a failover.
constexpr Duration kShortSuspension = Seconds(15);

}  // namespace

template <typename Before>
void SuspendedRooms::evict_first(Before before) {
  Entry* first = nullptr;
  for (auto& entry : rooms_) {
    if (entry.second.player_count != nullptr && (first == nullptr || before(entry.second, *first)))
      first = &entry.second;
  }
  if (first == nullptr) return;
  uncount(*first);
  first->expires_at = next_check_ = {};
}

void SuspendedRooms::add(SuspendedRoom room, Time now) {
  Entry& added = rooms_[room.id] = {std::move(room.checkpoint), now + room.lifetime, now, room.cause};
  // An interrupted room's players are about to reconnect, so it is exempt from the limits.
  if (room.was_in_use) return;
  const auto& away_players = room.listing.away_players;
  added.player_count =
      &*rooms_by_player_.try_emplace(away_players.empty() ? "" : away_players.front().first).first;
  ++added.player_count->second;
  bytes_ += added.checkpoint.size();
  ++count_;
  const std::size_t slack = room.restored ? kSlackForRestored : 1;
  if (bytes_ / slack > max_bytes_)
    evict_first([](const Entry& a, const Entry& b) { return a.checkpoint.size() > b.checkpoint.size(); });
  const auto keep_priority = [](const Entry& one) {
    return std::pair(-std::max(one.player_count->second, kFairShare), one.expires_at);
  };
  if (count_ > kMaxSuspendedRooms * slack)
    evict_first([&](const Entry& a, const Entry& b) { return keep_priority(a) < keep_priority(b); });
}

std::pair<std::string, SuspendCause> SuspendedRooms::take(RoomId id, Time now) {
  Entry room = std::move(rooms_.extract(id).mapped());
  uncount(room);
  return {std::move(room.checkpoint),
          now - room.added_at < kShortSuspension ? room.cause : SuspendCause::LeftOrRestarted};
}

void SuspendedRooms::clear() { *this = SuspendedRooms(max_bytes_); }

std::vector<RoomId> SuspendedRooms::expired(Time now) {
  std::vector<RoomId> found;
  for (const auto& entry : rooms_) {
    if (entry.second.expires_at <= now && found.size() < kMaxExpiredAtOnce) found.push_back(entry.first);
  }
  next_check_ = now + (found.size() == kMaxExpiredAtOnce ? kDeadlineGrid : kExpiryCheckPeriod);
  return found;
}

void SuspendedRooms::uncount(Entry& room) {
  RoomCounts::value_type* player_count = std::exchange(room.player_count, nullptr);
  if (player_count == nullptr) return;
  if (--player_count->second == 0) rooms_by_player_.erase(rooms_by_player_.find(player_count->first));
  bytes_ -= room.checkpoint.size();
  --count_;
}

}  // namespace snakepit::server
