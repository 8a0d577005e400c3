#include "client/session/pending_turns.hpp"

namespace snakepit::client {

void PendingTurns::add(PendingTurn turn, const SnakeView& snake) {
  const std::optional<Direction> before =
      turns_.empty() ? snake.committed_heading() : turns_.back().direction;
  const bool turns = before != turn.direction && before != opposite(turn.direction);
  if (turns && on_board(snake.state) && turns_.size() < kCapacity) turns_.push_back(turn);
}

std::optional<Duration> PendingTurns::confirm(const View& view, std::optional<SeatId> seat,
                                              Duration round_trip, Time now) {
  if (!seat || !on_board(view.snakes[*seat].state)) clear();
  if (!seat || turns_.empty() || view.snakes[*seat].entranced || !view.happened.moved.has(*seat))
    return std::nullopt;
  const Duration waited = now - turns_.front().sent_at;
  if (turns_.front().direction == view.snakes[*seat].heading) {
    turns_.erase(turns_.begin());
    return waited;
  }
  // The server had a different heading when the turn arrived, and dropped it.
  if (waited > 4 * view.schedule.period + 2 * round_trip) clear();
  return std::nullopt;
}

}  // namespace snakepit::client
