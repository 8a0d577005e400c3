// A binary heap with at most one deadline for each room. Moving a deadline replaces it, and allocates
// nothing.
#pragma once

#include <optional>
#include <vector>

#include "common/base/time.hpp"
#include "server/runtime/ids.hpp"

namespace snakepit::server {

class DeadlineQueue {
 public:
  using Handle = std::uint32_t;

  // A room holds a handle for as long as it is loaded.
  Handle acquire();
  void release(Handle handle);

  // Adds, moves or, with no deadline, removes the room's entry.
  void set(Handle handle, RoomId room, std::optional<Time> deadline);

  std::size_t size() const { return heap_.size(); }
  // Time::max() if the queue is empty.
  Time earliest() const { return heap_.empty() ? Time::max() : heap_.front().deadline; }
  // Removes the earliest entry. Of equal deadlines, the lowest room id comes first.
  RoomId pop();

 private:
  struct Entry {
    Time deadline;
    RoomId room;
    Handle handle;

    bool operator<(const Entry& other) const {
      return deadline != other.deadline ? deadline < other.deadline : room < other.room;
    }
  };

  static constexpr std::uint32_t kNotQueued = UINT32_MAX;

  void remove(Handle handle);
  void sift(std::size_t hole, Entry entry);

  std::vector<Entry> heap_;
  std::vector<std::uint32_t> positions_;  // In the heap, by handle.
  std::vector<Handle> free_handles_;
};

}  // namespace snakepit::server
