// A thread's suspended rooms, as checkpoints, until each expires or is parked in the store.
#pragma once

#include <unordered_map>

#include "server/room/recovery.hpp"

namespace snakepit::server {

class SuspendedRooms {
 public:
  explicit SuspendedRooms(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  // Past the limits, one room is parked or expires at once. It may be this one.
  void add(SuspendedRoom room, Time now);
  bool contains(RoomId id) const { return rooms_.contains(id); }
  struct Taken {
    std::string checkpoint;
    SuspendCause cause;
    Time suspended_at;
  };
  Taken take(RoomId id, Time now);
  void clear();

  Time next_check() const { return rooms_.empty() ? Time::max() : next_check_; }
  enum class Step : std::uint8_t { PostScores, Park, Close };
  // Returns a bounded number of rooms whose time has come. The caller must take() them.
  std::vector<std::pair<RoomId, Step>> due(Time now);

 private:
  using RoomCounts = std::unordered_map<PlayerId, int>;

  struct Entry {
    std::string checkpoint;
    Time expires_at;
    Time suspended_at;
    Step step = Step::Close;  // At `expires_at`.
    SuspendCause cause = SuspendCause::LeftOrRestarted;
    RoomCounts::value_type* player_count =
        nullptr;  // In rooms_by_player_. Null if the room is exempt from the limits.
  };

  template <typename Before>
  void evict_first(Before before);
  void uncount(Entry& room);

  std::unordered_map<RoomId, Entry> rooms_;
  RoomCounts rooms_by_player_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
  std::size_t count_ = 0;
  Time next_check_;
};

}  // namespace snakepit::server
