#include "client/gui/motion/path_ahead.hpp"

namespace snakepit::client::gui {
namespace {

static_assert(kMaxReachTicks + 0.5 <= PathAhead::kMoves);

// Whether the head may be drawn on this cell, `moves` ticks after the newest snapshot.
bool is_clear(const View& view, const SnakeView& snake, Cell cell, int moves) {
  if (!view.board.contains(cell) || kills(view.tiles[cell].ground)) return false;
  const std::optional<SeatId> occupant = view.tiles[cell].snake;
  if (!occupant) return true;
  // Its own tail is drawn as far ahead as its head. Other snakes' tails are not.
  if (const auto own = std::find(snake.body.begin(), snake.body.end(), cell); own != snake.body.end())
    return snake.body.end() - own + snake.growing + (view.traits.solid_tail ? 1 : 0) <= moves;
  return view.traits.teammates_overlap && view.snakes[*occupant].team == snake.team;
}

bool is_played_by(const PendingTurn& turn, const TickTiming& timing, int moves) {
  return timing.due && turn.tick <= timing.tick + static_cast<Tick>(moves) &&
         turn.sent_at + timing.uplink <= *timing.due + moves * timing.period;
}

}  // namespace

PathAhead path_ahead(const View& view, SeatId seat, std::span<const PendingTurn> turns,
                     const TickTiming& timing) {
  const SnakeView& snake = view.snakes[seat];
  PathAhead path;
  Cell cell = snake.body.front();
  Direction way = snake.heading;
  for (int moves = 1; Move & move : path.moves) {
    if (!turns.empty() && !snake.entranced && is_played_by(turns.front(), timing, moves)) {
      if (turns.front().direction != opposite(way) || snake.body.size() == 1) way = turns.front().direction;
      turns = turns.subspan(1);
    }
    const Cell next = view.next(cell, way);
    move = {way, vec(next) - vec(view.board.next(cell, way))};
    cell = next;
    if (path.clear == moves - 1 && is_clear(view, snake, cell, moves)) ++path.clear;
    ++moves;
  }
  return path;
}

}  // namespace snakepit::client::gui
