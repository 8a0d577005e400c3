// Searches for the most players that a server holds: doubling until it fails, then halving the gap.
#pragma once

#include <algorithm>
#include <optional>

namespace snakepit::client::load {

class CapacitySearch {
 public:
  // It tries whole rooms only, and stops within 5% or one room of the answer.
  CapacitySearch(int first, int room_size, int most)
      : room_size_(room_size),
        most_(most / room_size),
        next_(std::clamp(first / room_size, 1, std::max(most_, 1))) {}

  std::optional<int> next() const { return next_ > held_ ? std::optional(next_ * room_size_) : std::nullopt; }

  void record(bool held) {
    (held ? held_ : failed_) = next_;
    if (failed_ == 0) {
      next_ = std::min(2 * held_, most_);
    } else {
      next_ = failed_ - held_ > held_ / 20 ? (held_ + failed_) / 2 : held_;
    }
  }

  int best() const { return held_ * room_size_; }
  bool found_limit() const { return failed_ > 0; }

 private:
  int room_size_;
  // In rooms.
  int most_;
  int next_;
  int held_ = 0;
  int failed_ = 0;
};

}  // namespace snakepit::client::load
