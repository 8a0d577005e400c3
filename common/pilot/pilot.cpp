#include "common/pilot/pilot.hpp"

#include <limits>

#include "common/pilot/course.hpp"

namespace snakepit {
namespace {

constexpr int kMaxSearchedCells = 400;
constexpr int kNoFood = 1000;
constexpr int kHungryHealth = 40;

bool worth_eating(Item item) { return item != Item::None && item != Item::Poison; }

// Whether a head that enters `cell` on the next tick lives, ignoring other heads.
bool enterable(const View& view, Cell cell) {
  if (!view.blocked(cell)) return true;
  if (view.traits.solid_tail || !view.board.contains(cell) || !view.tiles[cell].snake) return false;
  const SnakeView& owner = view.snakes[*view.tiles[cell].snake];
  return owner.state == SnakeState::Alive && owner.growing == 0 && owner.body.back() == cell;
}

struct Surroundings {
  int room = 0;              // Free cells, counted up to what was asked.
  int food_moves = kNoFood;  // To the nearest food, if the search came upon any.
  bool sees_own_tail = false;
};

// Breadth first from `start`, until it has found food and `wanted_room` cells, or searched enough.
Surroundings explore(const View& view, const SnakeView& snake, Cell start, int wanted_room) {
  // Cells searched are at most kMaxSide apart, and a stamp saves clearing the marks for each search.
  thread_local Grid<std::uint32_t> marks(kMaxSide, kMaxSide);
  thread_local std::uint32_t stamp = 0;
  if (++stamp == 0) {
    marks.fill(0);
    stamp = 1;
  }
  std::array<std::pair<Cell, int>, kMaxSearchedCells + 4> queue;
  int queued = 0;
  queue[queued++] = {start, 0};
  marks[start] = stamp;
  Surroundings found;
  for (int i = 0; i < queued && queued < kMaxSearchedCells; ++i) {
    const auto [cell, moves] = queue[i];
    if (worth_eating(view.tiles[cell].item)) found.food_moves = std::min(found.food_moves, moves);
    if (found.food_moves != kNoFood && queued >= wanted_room) break;
    for (const Direction d : kDirections) {
      const Cell next = view.next(cell, d);
      found.sees_own_tail |= next == snake.body.back() && moves > snake.growing;
      if (view.blocked(next) || marks[next] == stamp) continue;
      marks[next] = stamp;
      queue[queued++] = {next, moves + 1};
    }
  }
  found.room = queued;
  return found;
}

// For food beyond the search: the distance ignoring obstacles, ranked after any food that the search found.
int distant_food_moves(const View& view, Cell from) {
  int nearest = 2 * kMaxSide;
  for (const PlacedItem& placed : view.items) {
    if (worth_eating(placed.item)) nearest = std::min(nearest, view.board.distance(from, placed.cell));
  }
  return kMaxSearchedCells + nearest;
}

bool reaches(const View& view, Cell from, Cell to) {
  if (view.warps.empty()) return view.board.distance(from, to) == 1;
  return std::any_of(kDirections.begin(), kDirections.end(),
                     [&](Direction d) { return view.next(from, d) == to; });
}

bool may_lose_head_on(const View& view, const SnakeView& snake, Cell cell) {
  return std::any_of(view.snakes.begin(), view.snakes.end(), [&](const SnakeView& other) {
    return &other != &snake && other.state == SnakeState::Alive && other.length() >= snake.length() &&
           !(view.traits.teammates_overlap && other.team == snake.team) &&
           reaches(view, other.body.front(), cell);
  });
}

// Whether one of these snakes, going straight on, would get to `cell` before `snake` has left it again.
bool in_the_way(const View& view, const SnakeView& snake, Cell cell, SeatSet others) {
  const int reach = std::min(snake.length() + 4, kMaxSide);
  for (const SeatId seat : others) {
    const SnakeView& other = view.snakes[seat];
    Cell ahead = other.body.front();
    for (int moves = 0; moves < reach && view.board.contains(ahead); ++moves) {
      ahead = view.next(ahead, other.heading);
      if (ahead == cell) return true;
    }
  }
  return false;
}

// Lower is better. Each kind of trouble outweighs all of those below it.
int cost_of(const View& view, const SnakeView& snake, Cell cell, Strategy strategy) {
  const bool survivor = strategy == Strategy::Survivor;
  const int wanted_room = survivor ? std::min(2 * snake.length() + 4, kMaxSearchedCells) : 0;
  const Surroundings around = explore(view, snake, cell, wanted_room);
  const TileView& tile = view.tiles[cell];
  int cost = around.food_moves != kNoFood ? around.food_moves : distant_food_moves(view, cell);
  if (tile.item == Item::Poison) cost += 20;
  if (tile.ground == Ground::Hazard) {
    const Cell centre{view.board.width / 2, view.board.height / 2};
    const bool feeds = snake.health < kHungryHealth && worth_eating(tile.item);
    if (!feeds) cost += 2'000 + 20 * view.board.distance(cell, centre);
  }
  if (!survivor) return cost;
  if (may_lose_head_on(view, snake, cell)) cost += 20'000;
  if (around.room < wanted_room && !around.sees_own_tail) {
    cost += (around.room <= snake.length() ? 1'000'000 : 10'000) + 20 * (wanted_room - around.room);
  }
  return cost;
}

Direction best_move(const View& view, const SnakeView& snake, Strategy strategy, Random& random,
                    SeatSet give_way) {
  constexpr int kInTheWayCost = 2'000'000;
  const Direction side = random.percent(50) ? clockwise(snake.heading) : opposite(clockwise(snake.heading));
  const bool swerves = strategy == Strategy::Wander && random.percent(25);
  const std::array options{swerves ? side : snake.heading, swerves ? opposite(side) : side,
                           swerves ? snake.heading : opposite(side), opposite(snake.heading)};
  Direction best = snake.heading;
  int best_cost = std::numeric_limits<int>::max();
  for (const Direction move : options) {
    const Cell cell = view.next(snake.body.front(), move);
    if (snake.committed_heading() == opposite(move) || !enterable(view, cell)) continue;
    int cost = in_the_way(view, snake, cell, give_way) ? kInTheWayCost : 0;
    if (strategy != Strategy::Wander) cost += cost_of(view, snake, cell, strategy);
    if (cost < best_cost) {
      best = move;
      best_cost = cost;
    }
  }
  return best;
}

int course_horizon(Strategy strategy) {
  switch (strategy) {
    case Strategy::Wander: return 3;
    case Strategy::Greedy: return 8;
    case Strategy::Survivor: break;
  }
  return 24;
}

}  // namespace

std::string_view name_of(Strategy strategy) {
  switch (strategy) {
    case Strategy::Wander: return "wander";
    case Strategy::Greedy: return "greedy";
    case Strategy::Survivor: break;
  }
  return "survivor";
}

std::optional<Strategy> strategy_named(std::string_view name) {
  for (const Strategy strategy : kStrategies) {
    if (name_of(strategy) == name) return strategy;
  }
  return std::nullopt;
}

Direction steer(const View& view, SeatId seat, Strategy strategy, Random& random, SeatSet give_way) {
  const SnakeView& snake = view.snakes[seat];
  if (!view.traits.scrolls) return best_move(view, snake, strategy, random, give_way);
  const std::optional<Direction> move = run_course(view, seat, course_horizon(strategy));
  return move ? *move : best_move(view, snake, Strategy::Wander, random, give_way);
}

}  // namespace snakepit
