#include "server/shard/deadline_queue.hpp"

#include <utility>

namespace snakepit::server {

DeadlineQueue::Handle DeadlineQueue::acquire() {
  if (free_handles_.empty()) {
    positions_.push_back(kNotQueued);
    return static_cast<Handle>(positions_.size() - 1);
  }
  const Handle handle = free_handles_.back();
  free_handles_.pop_back();
  return handle;
}

void DeadlineQueue::release(Handle handle) {
  remove(handle);
  free_handles_.push_back(handle);
}

void DeadlineQueue::set(Handle handle, RoomId room, std::optional<Time> deadline) {
  if (!deadline) return remove(handle);
  const Entry entry{*deadline, room, handle};
  if (positions_[handle] != kNotQueued) return sift(positions_[handle], entry);
  heap_.push_back(entry);
  sift(heap_.size() - 1, entry);
}

RoomId DeadlineQueue::pop() {
  const Entry first = heap_.front();
  remove(first.handle);
  return first.room;
}

void DeadlineQueue::remove(Handle handle) {
  const std::uint32_t position = std::exchange(positions_[handle], kNotQueued);
  if (position == kNotQueued) return;
  const Entry last = heap_.back();
  heap_.pop_back();
  if (position < heap_.size()) sift(position, last);
}

// Moves the hole up or down until `entry` belongs there, and fills it.
void DeadlineQueue::sift(std::size_t hole, Entry entry) {
  const auto fill_hole = [&](const Entry& with) {
    heap_[hole] = with;
    positions_[with.handle] = static_cast<std::uint32_t>(hole);
  };
  for (; hole > 0 && entry < heap_[(hole - 1) / 2]; hole = (hole - 1) / 2) fill_hole(heap_[(hole - 1) / 2]);
  for (std::size_t child = 2 * hole + 1; child < heap_.size(); child = 2 * hole + 1) {
    if (child + 1 < heap_.size() && heap_[child + 1] < heap_[child]) ++child;
    if (!(heap_[child] < entry)) break;
    fill_hole(heap_[child]);
    hole = child;
  }
  fill_hole(entry);
}

}  // namespace snakepit::server
