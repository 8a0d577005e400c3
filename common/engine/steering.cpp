#include "common/engine/steering.hpp"

namespace snakepit {
namespace {

// A reversal always does. A snake that starts with its body to one side has a second such turn.
bool hits_neck(const Game& game, SeatId seat, Direction turn) {
  const Cell cell = game.board.next(game.snakes[seat].head, turn);
  return game.board.contains(cell) && game.tiles[cell].snake == seat &&
         game.tiles[cell].headward == opposite(turn);
}

}  // namespace

void Steering::request(const Game& game, SeatId seat, Direction turn, Tick tick) {
  const Snake& snake = game.snakes[seat];
  if (tick > game.tick) {
    aimed_tick_ = tick;
    aimed_turn_ = turn;
  } else if (tick == 0) {
    // Once a snake has moved, only a reversal leads to its neck, and the queue drops those.
    const bool unmoved = game.tick <= snake.born_at + game.rules.countdown_ticks;
    if (unmoved && queue_.size() == 0 && hits_neck(game, seat, turn)) return;
    queue_.push(turn, snake.cells > 1 ? std::optional(snake.heading) : std::nullopt);
  }
}

std::optional<Direction> Steering::take_turn(const Game& game, SeatId seat) {
  const bool aimed = aimed_at(game.tick + 1);
  if (aimed) queue_.clear();
  const std::optional<Direction> turn = aimed ? aimed_turn_ : queue_.pop();
  const Snake& snake = game.snakes[seat];
  const bool reverses = snake.cells > 1 && turn == opposite(snake.heading);
  return turn && !reverses && !hits_neck(game, seat, *turn) ? turn : std::nullopt;
}

}  // namespace snakepit
