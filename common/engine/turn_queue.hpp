// One snake's queued turns. The server plays them, and a client keeps a copy to know which will count.
// This is the only part of the engine that clients other than the bot may include.
#pragma once

#include <optional>

#include "common/grid/cell.hpp"

namespace snakepit {

class TurnQueue {
 public:
  static constexpr std::size_t kCapacity = 3;

  // `heading` is empty for a snake still on one cell, which may start any way. False if the turn is dropped.
  bool push(Direction turn, std::optional<Direction> heading) {
    const std::optional<Direction> before = size_ > 0 ? turns_[size_ - 1] : heading;
    if (size_ == kCapacity || before == turn || before == opposite(turn)) return false;
    turns_[size_++] = turn;
    return true;
  }

  std::optional<Direction> pop() {
    if (size_ == 0) return std::nullopt;
    const Direction first = turns_[0];
    turns_ = {turns_[1], turns_[2], first};
    --size_;
    return first;
  }

  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  Direction operator[](std::size_t i) const { return turns_[i]; }

 private:
  std::array<Direction, kCapacity> turns_{};
  std::uint8_t size_ = 0;
};

}  // namespace snakepit
