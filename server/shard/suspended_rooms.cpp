#include "server/shard/suspended_rooms.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kExpiryCheckPeriod = Seconds(5);
// Within this time a room is resumed with no work for the store.
constexpr Seconds kTimeToComeBack{30};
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
  const Step step = room.has_scores_to_post ? Step::PostScores : room.parks ? Step::Park : Step::Close;
  const Seconds stay = step == Step::Close ? room.lifetime : kTimeToComeBack;
  Entry& added = rooms_[room.id] = {std::move(room.checkpoint), now + stay, now - room.age, step, room.cause};
  // An interrupted room's players are about to reconnect, so it is exempt from the limits.
  if (room.was_in_use) return;
  const auto& away_players = room.listing.away_players;
  added.player_count =
      &*rooms_by_player_.try_emplace(away_players.empty() ? room.listing.owner : away_players.front().first)
            .first;
  ++added.player_count->second;
  bytes_ += added.checkpoint.size();
  ++count_;
  const std::size_t slack = room.restored ? kSlackForRestored : 1;
  if (bytes_ / slack > max_bytes_)
    evict_first([](const Entry& a, const Entry& b) {
      return std::pair(a.step != Step::Close, a.checkpoint.size()) >
             std::pair(b.step != Step::Close, b.checkpoint.size());
    });
  const auto keep_priority = [](const Entry& one) {
    // A room that is parked loses nothing.
    return std::tuple(one.step == Step::Close, -std::max(one.player_count->second, kFairShare),
                      one.expires_at);
  };
  if (count_ > kMaxSuspendedRooms * slack)
    evict_first([&](const Entry& a, const Entry& b) { return keep_priority(a) < keep_priority(b); });
}

SuspendedRooms::Taken SuspendedRooms::take(RoomId id, Time now) {
  Entry room = std::move(rooms_.extract(id).mapped());
  uncount(room);
  return {std::move(room.checkpoint),
          now - room.suspended_at < kShortSuspension ? room.cause : SuspendCause::LeftOrRestarted,
          room.suspended_at};
}

void SuspendedRooms::clear() { *this = SuspendedRooms(max_bytes_); }

std::vector<std::pair<RoomId, SuspendedRooms::Step>> SuspendedRooms::due(Time now) {
  std::vector<std::pair<RoomId, Step>> found;
  for (const auto& entry : rooms_) {
    if (entry.second.expires_at <= now && found.size() < kMaxExpiredAtOnce)
      found.emplace_back(entry.first, entry.second.step);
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
