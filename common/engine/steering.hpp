// Which of a player's turns are legal, and which one the next tick plays.
// step() plays any turn that it is given, so every player's turn passes through here first.
#pragma once

#include "common/engine/game.hpp"
#include "common/engine/turn_queue.hpp"

namespace snakepit {

class Steering {
 public:
  // Queues the turn if `tick` is 0, to be played no sooner than `not_before`. Otherwise it is the move for
  // `tick`, and is dropped if that has passed.
  void request(const Game& game, SeatId seat, Direction turn, Tick tick, Tick not_before = 0);

  // Removes and returns the turn for the game's next tick. A turn into the snake's own neck is dropped,
  // unless it was aimed under Battlesnake's rules.
  std::optional<Direction> take_turn(const Game& game, SeatId seat);

  bool aimed_at(Tick tick) const { return aimed_tick_ == tick; }
  void clear_queue() { queue_.clear(); }

 private:
  TurnQueue queue_;
  Direction aimed_turn_ = Direction::Up;
  Tick aimed_tick_ = 0;
  std::array<Tick, TurnQueue::kCapacity> not_before_{};  // For each queued turn.
};

}  // namespace snakepit
