// A thread's suspended rooms, as checkpoints, and when each must go.
#pragma once

#include <unordered_map>

#include "server/room/recovery.hpp"

namespace snakepit::server {

class SuspendedRooms {
 public:
  explicit SuspendedRooms(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  // Past the limits, this makes another room expire at once, or this one.
  void add(SuspendedRoom room, Time now);
  bool contains(RoomId id) const { return rooms_.contains(id); }
  // Its checkpoint, and the kind of break that it wakes from.
  std::pair<std::string, SuspendCause> take(RoomId id, Time now);
  void clear();

  Time next_check() const { return rooms_.empty() ? Time::max() : next_check_; }
  // A few at a time. The caller takes them.
  std::vector<RoomId> expired(Time now);

 private:
  using Hoards = std::unordered_map<std::string, int>;  // How many rooms each player has here.

  struct Parked {
    std::string checkpoint;
    Time expires_at;
    Time parked_at;
    SuspendCause stopped_by = SuspendCause::Long;
    Hoards::value_type* hoard = nullptr;  // Null if it does not count against the limits.
  };

  template <typename Before>
  void evict_first(Before before);
  void uncount(Parked& room);

  std::unordered_map<RoomId, Parked> rooms_;
  Hoards hoards_;
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::size_t count_ = 0;
  Time next_check_;
};

}  // namespace snakepit::server
