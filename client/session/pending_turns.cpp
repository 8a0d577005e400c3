#include "client/session/pending_turns.hpp"

namespace snakepit::client {

void PendingTurns::add(PendingTurn turn, const View& view, const SnakeView& snake) {
  // A snake may start with its body to one side. The server drops a turn that would make its first move into
  // it.
  const bool played_next = turns_.empty() && turn.tick <= view.tick + 1;
  if (played_next && snake.body.size() > 1 && view.board.next(snake.body[0], turn.direction) == snake.body[1])
    return;
  const std::optional<Direction> before =
      turns_.empty() ? snake.committed_heading() : turns_.back().direction;
  const bool turns = before != turn.direction && before != opposite(turn.direction);
  if (turn.tick != 0 && !turns_.empty()) turn.tick = std::max(turn.tick, turns_.back().tick + 1);
  if (turns && on_board(snake.state) && turns_.size() < kCapacity) turns_.push_back(turn);
}

TurnOutcome PendingTurns::confirm(const View& view, std::optional<SeatId> seat, Duration round_trip,
                                  Time now) {
  if (!seat) clear();
  if (!seat || turns_.empty()) return {};
  const SnakeView& snake = view.snakes[*seat];
  const PendingTurn first = turns_.front();
  if (!on_board(snake.state)) {
    clear();
    // A death does not say which way the snake went, so only a turn that cannot have arrived counts.
    return {.late = first.tick != 0 && first.tick <= view.tick && now - first.sent_at < round_trip};
  }
  if (snake.entranced || !view.happened.moved.has(*seat)) {
    for (PendingTurn& turn : turns_) turn.tick = 0;
    return {};
  }
  const Duration waited = now - first.sent_at;
  if (first.direction == snake.heading) {
    turns_.erase(turns_.begin());
    return {waited, first.tick != 0 && first.tick < view.tick};
  }
  // The server had a different heading when the turn arrived, and dropped it.
  if (waited > 4 * view.schedule.period + 2 * round_trip) clear();
  return {};
}

}  // namespace snakepit::client
