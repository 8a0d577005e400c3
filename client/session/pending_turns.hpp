// Turns that were sent and that no snapshot has shown yet. It mirrors the server's turn queue.
#pragma once

#include <vector>

#include "common/view/view.hpp"

namespace snakepit::client {

struct PendingTurn {
  Direction direction;
  Time sent_at;
  Tick tick = 0;  // The tick that it is meant for, or 0 if the snake was not taking turns.
};

// What a snapshot shows of the oldest pending turn.
struct TurnOutcome {
  std::optional<Duration> latency;  // If it was played.
  bool late = false;                // It was played after its tick, or the snake died before it arrived.
};

class PendingTurns {
 public:
  static constexpr std::size_t kCapacity = 3;

  // Ignores a turn that the server will drop: a repeat, a reversal, a turn into the neck, or one too many.
  void add(PendingTurn turn, const View& view, const SnakeView& snake);
  // Call with each snapshot.
  TurnOutcome confirm(const View& view, std::optional<SeatId> seat, Duration round_trip, Time now);
  void clear() { turns_.clear(); }

  const std::vector<PendingTurn>& oldest_first() const { return turns_; }

 private:
  std::vector<PendingTurn> turns_;
};

}  // namespace snakepit::client
