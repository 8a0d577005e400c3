// A vector with a fixed capacity, which copies keep, so that adding to it never allocates.
#pragma once

#include <algorithm>
#include <vector>

namespace snakepit {

template <typename T>
class Pool {
 public:
  Pool() = default;
  explicit Pool(int capacity) : slots_(static_cast<std::size_t>(capacity)) {}

  // False if the pool is full.
  bool add(const T& value) {
    if (room() == 0) return false;
    slots_[size_++] = value;
    return true;
  }

  // Calls `take` once for each value, in order, and keeps the order of those for which it is false.
  template <typename Take>
  void remove_if(Take take) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      if (!take(slots_[i])) slots_[kept++] = slots_[i];
    }
    size_ = kept;
  }

  void clear() { size_ = 0; }
  bool empty() const { return size_ == 0; }
  int size() const { return static_cast<int>(size_); }
  int room() const { return static_cast<int>(slots_.size() - size_); }
  const T* begin() const { return slots_.data(); }
  const T* end() const { return slots_.data() + size_; }

 private:
  std::vector<T> slots_;
  std::size_t size_ = 0;
};

}  // namespace snakepit
