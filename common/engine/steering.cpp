#include "common/engine/steering.hpp"

#include "common/engine/field.hpp"

namespace snakepit {
namespace {

// A reversal always does. A snake that starts with its body to one side has a second such turn.
bool hits_neck(const Game& game, SeatId seat, Direction turn) {
  const Cell cell = game.board.next(game.snakes[seat].head, turn);
  return game.board.contains(cell) && covers(game, seat, cell) &&
         next_in_body(game, seat, cell) == game.snakes[seat].head && cell != game.snakes[seat].head;
}

}  // namespace

void Steering::request(const Game& game, SeatId seat, Direction turn, Tick tick, Tick not_before) {
  constexpr Tick kLongestWait = 8;
  const Snake& snake = game.snakes[seat];
  if (tick > game.tick) {
    aimed_tick_ = tick;
    aimed_turn_ = turn;
  } else if (tick == 0) {
    // Once a snake has moved, only a reversal leads to its neck, and the queue drops those.
    const bool unmoved = game.tick <= snake.born_at + game.rules.countdown_ticks;
    // A turn that waits for a later tick finds the neck behind the head by then.
    const bool played_next = queue_.size() == 0 && not_before <= game.tick + 1;
    if (unmoved && played_next && hits_neck(game, seat, turn)) return;
    if (queue_.push(turn, snake.cells > 1 ? std::optional(snake.heading) : std::nullopt))
      not_before_[queue_.size() - 1] = not_before <= game.tick + kLongestWait ? not_before : 0;
  }
}

std::optional<Direction> Steering::take_turn(const Game& game, SeatId seat) {
  const bool aimed = aimed_at(game.tick + 1);
  if (aimed) queue_.clear();
  if (aimed && game.rules.battlesnake) return aimed_turn_;
  if (!aimed && queue_.size() > 0 && not_before_[0] > game.tick + 1) return std::nullopt;
  if (!aimed) std::shift_left(not_before_.begin(), not_before_.end(), 1);
  const std::optional<Direction> turn = aimed ? aimed_turn_ : queue_.pop();
  const Snake& snake = game.snakes[seat];
  const bool reverses = snake.cells > 1 && turn == opposite(snake.heading);
  return turn && !reverses && !hits_neck(game, seat, *turn) ? turn : std::nullopt;
}

}  // namespace snakepit
