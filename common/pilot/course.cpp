#include "common/pilot/course.hpp"

namespace snakepit {
namespace {

constexpr int kMaxHorizon = 24;

// A snake that never goes left cannot meet itself, so a place, a heading and a time are the whole state.
class CourseSearch {
 public:
  CourseSearch(const View& view, SeatId seat, int horizon, bool careful)
      : view_(view),
        seat_(seat),
        careful_(careful),
        head_(view.snakes[seat].body.front()),
        horizon_(std::min(horizon, kMaxHorizon)) {}

  std::optional<Direction> first_move(Cell from, Direction heading, int ticks) {
    for (const Direction move : preferred(from, heading, ticks)) {
      const bool reverses = move == opposite(heading) && (ticks > 0 || view_.snakes[seat_].body.size() > 1);
      if (!reverses && survives(from + offset(move), move, ticks + 1)) return move;
    }
    return std::nullopt;
  }

 private:
  bool survives(Cell cell, Direction heading, int ticks) {
    // The time of the next scroll is unknown, so assume the worst for each edge: now for the left, never for
    // the right.
    const int period = std::max(view_.progress.scroll_ticks - 1, 2);
    if (view_.blocked(cell) || cell.x < view_.board.origin + (ticks + period - 1) / period) return false;
    if (ticks == 1 && careful_ && near_rival(cell)) return false;
    if (ticks == horizon_) return true;
    std::uint32_t& tried =
        tried_[cell.x - head_.x][cell.y - head_.y + kMaxHorizon][static_cast<int>(heading)];
    if ((tried >> ticks & 1) != 0) return false;
    tried |= 1U << ticks;
    return first_move(cell, heading, ticks).has_value();
  }

  bool near_rival(Cell cell) const {
    return std::any_of(view_.snakes.begin(), view_.snakes.end(), [&](const SnakeView& other) {
      return &other != &view_.snakes[seat_] && !other.body.empty() &&
             view_.board.distance(other.body.front(), cell) == 1;
    });
  }

  // Holds the middle of the window, which leaves time to react and room to fall back.
  std::array<Direction, 3> preferred(Cell from, Direction heading, int ticks) const {
    const Board& board = view_.board;
    const Direction inward = from.y < board.height / 2 ? Direction::Down : Direction::Up;
    const Direction along = heading == Direction::Up || heading == Direction::Down ? heading : inward;
    const int column = from.x - board.origin - ticks / std::max(view_.progress.scroll_ticks, 1);
    const Cell ahead = from + offset(Direction::Right);
    const bool rune_ahead = board.contains(ahead) && view_.tiles[ahead].item != Item::None;
    if (column < board.width * (rune_ahead ? 8 : 5) / 10) return {Direction::Right, along, opposite(along)};
    return {along, opposite(along), Direction::Right};
  }

  const View& view_;
  SeatId seat_;
  bool careful_;  // Keeps the first move away from other heads.
  Cell head_;
  int horizon_;
  std::array<std::array<std::array<std::uint32_t, 3>, 2 * kMaxHorizon + 1>, kMaxHorizon + 1> tried_{};
};

}  // namespace

std::optional<Direction> run_course(const View& view, SeatId seat, int horizon) {
  const SnakeView& snake = view.snakes[seat];
  for (const int ticks : {horizon, horizon / 3}) {
    for (const bool careful : {true, false}) {
      CourseSearch search(view, seat, std::max(ticks, 1), careful);
      if (const auto move = search.first_move(snake.body.front(), snake.heading, 0)) return move;
    }
  }
  return std::nullopt;
}

}  // namespace snakepit
