#include "common/lookahead/search.hpp"

#include <limits>

#include "common/engine/field.hpp"
#include "common/grid/warps.hpp"
#include "common/lookahead/territory.hpp"

namespace snakepit {
namespace {

constexpr int kMaxDepth = 6;
constexpr int kNearMoves = 20;
constexpr int kWin = 1'000'000;
constexpr int kUnbounded = std::numeric_limits<int>::max();

std::optional<SeatId> nearest_opponent(const Game& game, SeatId seat) {
  const Snake& own = game.snakes[seat];
  std::optional<SeatId> nearest;
  int least = kNearMoves + 1;
  for (const SeatId other : game.seats(SnakeState::Alive)) {
    const int distance = game.board.distance(own.head, game.snakes[other].head);
    if (other == seat || (own.team != 0 && own.team == game.snakes[other].team) || distance >= least)
      continue;
    nearest = other;
    least = distance;
  }
  return nearest;
}

// Leaves out the moves that are fatal whatever the other snake does.
bool worth_trying(const Game& game, SeatId seat, Direction move) {
  const Snake& snake = game.snakes[seat];
  const Cell cell = through_warp(warps_of(game.rules), game.board.next(snake.head, move), move);
  if (!game.board.contains(cell) || kills(game.tiles[cell].ground) ||
      (snake.cells > 1 && move == opposite(snake.heading)))
    return false;
  const SeatId owner = game.tiles[cell].snake;
  return owner == Tile::kNoSnake || game.snakes[owner].tail == cell;
}

// Minimax with pruning, in which the opponent answers each move as if it knew it. Other snakes stand still.
class Minimax {
 public:
  Minimax(const Game& game, SeatId seat, SeatId opponent)
      : seats_{seat, opponent}, step_work_(work_of_a_step(game)) {
    Game& root = positions_[0] = game;
    root.rules.moves_only = true;
    for (const SeatId other : game.seats(SnakeState::Alive)) {
      if (other != seat && other != opponent) set_state(root, other, SnakeState::Starting, events_);
    }
  }

  // Mostly the copy, which includes the tiles that a full room would need.
  static int work_of_a_step(const Game& game) {
    return 10 + game.rules.seats / 8 +
           tile_extent(game.rules).area() / (game.rules.teammates_overlap ? 56 : 384);
  }

  // Goes one move deeper each time, and keeps the last answer that the budget covered.
  std::optional<Direction> best_move() {
    std::optional<Direction> best;
    for (depth_ = 1; depth_ <= kMaxDepth; ++depth_) {
      Direction move = best.value_or(positions_[0].snakes[seats_[0]].heading);
      const int value = own_turn(0, -kUnbounded, kUnbounded, move);
      // Against a perfect opponent every move may lose, and the shallower answer is then the better hope.
      if (budget_ < 0 || (best && value < -kWin / 4)) break;
      best = move;
      if (value > kWin / 4) break;
    }
    return best;
  }

 private:
  // Tries `chosen` first, and leaves the best move in it.
  int own_turn(int ply, int at_least, int at_most, Direction& chosen) {
    int best = -kWin + ply;
    Direction move = chosen;
    for (int i = 0; i < 4 && best < at_most && budget_ >= 0; ++i, move = clockwise(move)) {
      if (!worth_trying(positions_[ply], seats_[0], move)) continue;
      const int value = opponents_turn(ply, move, std::max(at_least, best), at_most);
      if (value <= best) continue;
      best = value;
      chosen = move;
    }
    return best;
  }

  int opponents_turn(int ply, Direction own_move, int at_least, int at_most) {
    int worst = kUnbounded;
    Direction move = positions_[ply].snakes[seats_[1]].heading;
    for (int i = 0; i < 4 && worst > at_least && budget_ >= 0; ++i, move = clockwise(move)) {
      const bool last_resort = i == 3 && worst == kUnbounded;
      if (last_resort || worth_trying(positions_[ply], seats_[1], move))
        worst = std::min(worst, play(ply, own_move, move, at_least, std::min(at_most, worst)));
    }
    return worst;
  }

  int play(int ply, Direction own_move, Direction answer, int at_least, int at_most) {
    Game& next = positions_[ply + 1] = positions_[ply];
    Inputs inputs;
    inputs.turn(seats_[0], own_move);
    inputs.turn(seats_[1], answer);
    step(next, inputs, events_);
    budget_ -= step_work_;
    const SeatSet alive = next.seats(SnakeState::Alive);
    if (!alive.has(seats_[0])) return (alive.has(seats_[1]) ? -kWin : -kWin / 2) + ply + 1;
    if (!alive.has(seats_[1])) return kWin / 2 + safe_moves(next) - ply;
    Direction move = own_move;
    return ply + 1 == depth_ ? value_of(next) : own_turn(ply + 1, at_least, at_most, move);
  }

  int safe_moves(const Game& game) const {
    return static_cast<int>(std::count_if(kDirections.begin(), kDirections.end(),
                                          [&](Direction d) { return worth_trying(game, seats_[0], d); }));
  }

  int value_of(const Game& game) {
    const Territories territories = divide_board(game, seats_);
    budget_ -= territories.work;
    const auto& [own, other] = territories.of;
    const Snake& snake = game.snakes[seats_[0]];
    const int lead = snake.length() - game.snakes[seats_[1]].length();
    int value = 4 * (own.cells - other.cells) + 120 * std::min(lead, 3) + 40 * lead - 6 * own.food_moves;
    if (own.cells < snake.length()) value -= 100 * (snake.length() - own.cells);
    if (game.rules.health) value -= 40 * std::max(0, own.food_moves + 10 - snake.health);
    return value;
  }

  // Reused, so that a search allocates nothing once it has seen a board of this size.
  static inline thread_local std::array<Game, kMaxDepth + 1> positions_;
  static inline thread_local Events events_;

  std::array<SeatId, 2> seats_;
  int step_work_;
  int budget_ = kSearchBudget;
  int depth_ = 0;
};

}  // namespace

std::optional<Direction> search_move(const Game& game, SeatId seat) {
  constexpr int kStepsForOneMove = 9;
  const std::optional<SeatId> opponent = nearest_opponent(game, seat);
  if (!opponent || game.rules.scrolls || 2 * kStepsForOneMove * Minimax::work_of_a_step(game) > kSearchBudget)
    return std::nullopt;
  return Minimax(game, seat, *opponent).best_move();
}

}  // namespace snakepit
