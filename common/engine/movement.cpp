// Snakes move, eat and collide. All outcomes are decided before any snake is moved, so their order cannot
// matter.
#include <bitset>

#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"
#include "common/engine/tables.hpp"
#include "common/grid/warps.hpp"

namespace snakepit {
namespace {

constexpr int kFullHealth = 100;
constexpr int kHazardDamage = 14;
constexpr int kShortestAfterPoison = 2;
constexpr int kShortestAfterShed = 3;
constexpr int kLongestSkin = 6;
constexpr Tick kSkinTicks = 60;

// No initialisers: only the seats that move are written and read.
struct Move {
  int x;
  int y;
  int growth;
  int health;
  Direction heading;
  Item meal;
  bool frees_tail;
  bool warps;
  Cause cause;
  Ground hit;
  SeatId killer;

  Cell to() const { return {x, y}; }
};

struct Moves {
  SeatSet seats;
  SeatSet crashed;  // Starved or hit a wall, so they block nobody.
  std::array<Move, kMaxSeats> of;
};

// A vacant cell with a clear run ahead, or the best of a few draws. The draws depend on the cell that the
// snake leaves and not on its seat. Returns `warp` if none is vacant.
Cell random_exit(const Game& game, Cell from, Cell warp, Direction heading) {
  constexpr int kDraws = 64;
  constexpr int kWantedRun = 8;
  Random random{game.random.state + check_term(0, game.tick & 0xff, from)};
  Cell best = warp;
  for (int i = 0, longest = 0; i < kDraws && longest < kWantedRun; ++i) {
    const Cell cell = game.board.cell(random.below(game.board.area()));
    const int run = vacant(game, cell) ? clear_run(game, cell, heading, kWantedRun) : 0;
    if (run > longest) best = cell;
    longest = std::max(longest, run);
  }
  return best;
}

Cell warp_exit(const Game& game, Cell from, Cell cell, Direction heading) {
  const Warp* warp = warp_at(game.rules.map->warps, cell);
  if (warp == nullptr) return cell;
  return warp->exits ? (*warp->exits)[static_cast<std::size_t>(heading)]
                     : random_exit(game, from, cell, heading);
}

bool teammates(const Game& game, SeatId a, SeatId b) {
  return game.snakes[a].team != 0 && game.snakes[a].team == game.snakes[b].team;
}

bool passes_through(const Game& game, SeatId seat, SeatId other) {
  return game.rules.teammates_overlap && seat != other && teammates(game, seat, other);
}

// With no room for another Jump, a warp kills like a wall.
Move propose_move(const Game& game, const Snake& snake, Direction heading, bool may_warp) {
  const Rules& rules = game.rules;
  Cell to = game.board.next(snake.head, heading);
  const bool inside = game.board.contains(to);
  const bool warps = may_warp && inside && game.tiles[to].ground == Ground::Warp;
  if (warps) to = warp_exit(game, snake.head, to, heading);
  const Tile tile = inside ? game.tiles[to] : Tile{};
  Move move{
      .x = to.x, .y = to.y, .heading = heading, .meal = tile.item, .warps = warps, .killer = Tile::kNoSnake};
  if (move.meal != Item::None)
    move.growth = std::min(row_of(move.meal).growth, rules.max_length - snake.length());
  move.frees_tail = snake.growing == 0 && !(rules.growth == Growth::Now && move.growth > 0);
  if (rules.health) {
    const bool hazard = tile.ground == Ground::Hazard;
    move.health = move.meal != Item::None ? kFullHealth : snake.health - 1 - (hazard ? kHazardDamage : 0);
    if (move.health <= 0) move.cause = hazard ? Cause::Hazard : Cause::Starved;
  }
  if (move.cause == Cause::None && (!inside || kills(tile.ground))) {
    move.cause = Cause::Wall;
    move.hit = tile.ground;
  }
  return move;
}

void propose_moves(const Game& game, const Inputs& inputs, Moves& moves) {
  moves.seats = game.seats(SnakeState::Alive);
  int jumps_left = game.jumps.room();
  for (const SeatId seat : moves.seats) {
    const Snake& snake = game.snakes[seat];
    const bool turns = inputs.turned.has(seat) && !snake.entranced;
    moves.of[seat] = propose_move(game, snake, turns ? inputs.turns[seat] : snake.heading, jumps_left > 0);
    if (moves.of[seat].warps) --jumps_left;
    if (moves.of[seat].cause != Cause::None) moves.crashed.add(seat);
  }
}

bool blocks(const Game& game, const Moves& moves, SeatId owner, Cell cell) {
  const bool tail_leaves = game.rules.tail == Tail::Vacates && moves.seats.has(owner) &&
                           moves.of[owner].frees_tail && game.snakes[owner].tail == cell;
  return !moves.crashed.has(owner) && !tail_leaves;
}

void judge_bodies(const Game& game, Moves& moves) {
  for (const SeatId seat : moves.seats - moves.crashed) {
    Move& move = moves.of[seat];
    const SeatId first_owner = game.tiles[move.to()].snake;
    if (first_owner == Tile::kNoSnake) continue;
    const SeatSet owners = game.rules.teammates_overlap ? game.shared_tiles[move.to()].snakes
                                                        : SeatSet(std::uint64_t{1} << first_owner);
    for (const SeatId owner : owners) {
      if (passes_through(game, seat, owner) || !blocks(game, moves, owner, move.to())) continue;
      move.cause = owner == seat ? Cause::Self : Cause::Snake;
      if (owner != seat) move.killer = owner;
      break;
    }
  }
}

void judge_heads(const Game& game, Moves& moves) {
  // Heads rarely meet: only those that share a bucket are compared.
  constexpr std::size_t kBuckets = 512;
  const auto bucket = [&](SeatId seat) {
    return static_cast<std::size_t>(moves.of[seat].y * 37 + moves.of[seat].x) % kBuckets;
  };
  const auto length = [&](SeatId seat) { return game.snakes[seat].length() + moves.of[seat].growth; };
  const SeatSet standing = moves.seats - moves.crashed;
  std::bitset<kBuckets> taken;
  std::bitset<kBuckets> shared;
  for (const SeatId seat : standing) (taken[bucket(seat)] ? shared : taken)[bucket(seat)] = true;
  if (shared.none()) return;

  for (const SeatId seat : standing) {
    Move& move = moves.of[seat];
    if (move.cause != Cause::None || !shared[bucket(seat)]) continue;
    int longest = length(seat) - 1;
    for (const SeatId other : standing) {
      if (other == seat || moves.of[other].to() != move.to() || length(other) <= longest ||
          passes_through(game, seat, other))
        continue;
      longest = length(other);
      move.cause = Cause::Head;
      move.killer = other;
    }
  }
}

void award(Game& game, SeatId seat, int points, Events& events) {
  Snake& snake = game.snakes[seat];
  events.changed.add(seat);
  if (snake.away) return;
  snake.score += points;
  snake.total += points;
  if (snake.team == 0 || game.rules.play != Play::DropIn) return;
  game.progress.team_scores[snake.team - 1] += points;
  events.progressed = true;
}

void commit_meal(Game& game, SeatId seat, const Move& move, Events& events) {
  Snake& snake = game.snakes[seat];
  take_item(game, move.to());
  award(game, seat, row_of(move.meal).points * game.rules.food_points, events);
  snake.warded |= row_of(move.meal).wards;
  if (move.growth > 0) ++snake.meals;
  events.meals.add({seat, move.meal, move.to()});
}

void commit_death(Game& game, SeatId seat, const Moves& moves, Events& events) {
  const Move& move = moves.of[seat];
  Death death{.seat = seat, .cause = move.cause, .ground = move.hit, .cell = move.to()};
  if (move.killer != Tile::kNoSnake) {
    death.killer = move.killer;
    const bool killer_lives = moves.seats.has(move.killer) && moves.of[move.killer].cause == Cause::None;
    if (killer_lives && !game.snakes[move.killer].away && !teammates(game, seat, move.killer))
      ++game.snakes[move.killer].kills;
    events.changed.add(move.killer);
  }
  end_life(game, death, events);
}

void commit_tail(Game& game, SeatId seat, const Move& move) {
  Snake& snake = game.snakes[seat];
  set_headward(game, seat, snake.head, move.heading);
  if (move.warps) game.jumps.add({seat, snake.head, move.to()});
  snake.growing += std::max(move.growth, 0);
  if (move.frees_tail) {
    pop_tail(game, seat);
  } else {
    --snake.growing;
  }
}

void shrink(Game& game, SeatId seat, int segments) {
  Snake& snake = game.snakes[seat];
  for (; segments > 0 && snake.length() > kShortestAfterPoison; --segments) {
    if (snake.growing > 0) {
      --snake.growing;
    } else {
      pop_tail(game, seat);
    }
  }
}

void shed(Game& game, SeatId seat, Events& events) {
  const Snake& snake = game.snakes[seat];
  for (int n =
           std::min({snake.cells / 3, snake.cells - kShortestAfterShed, kLongestSkin, game.expiries.room()});
       n > 0; --n) {
    const Cell cell = snake.tail;
    pop_tail(game, seat);
    if (game.tiles[cell].snake != Tile::kNoSnake) continue;
    set_ground(game, cell, Ground::Skin, events);
    game.expiries.add({cell, game.tick + kSkinTicks, true});
    events.shed.add(seat);
  }
}

void commit_effects(Game& game, SeatId seat, const Move& move, Events& events) {
  const Rules& rules = game.rules;
  Snake& snake = game.snakes[seat];
  snake.health = move.health;
  if (move.growth < 0) shrink(game, seat, -move.growth);
  if (move.growth > 0 && rules.meals_to_shed != 0 && snake.meals % rules.meals_to_shed == 0)
    shed(game, seat, events);
  if (rules.scrolls && move.x > snake.distance) {
    snake.distance = move.x;
    if (snake.away) ++snake.away_columns;
    award(game, seat, 1, events);
  }
  if (rules.constricts) {
    snake.growing = std::max(snake.growing, 1);
    award(game, seat, 1, events);
  }
}

// The dead and the tails go first, since heads may be entering their cells.
void commit_moves(Game& game, const Moves& moves, Events& events) {
  for (const SeatId seat : moves.seats) {
    const Move& move = moves.of[seat];
    game.snakes[seat].heading = move.heading;
    if (move.warps) {
      events.warped.add(seat);
      events.warp_exits[seat] = move.to();
    }
    if (move.meal != Item::None) commit_meal(game, seat, move, events);
    if (move.cause != Cause::None) {
      commit_death(game, seat, moves, events);
    } else {
      commit_tail(game, seat, move);
    }
  }
  const SeatSet survivors = game.seats(SnakeState::Alive);
  for (const SeatId seat : survivors) push_head(game, seat, moves.of[seat].to());
  for (const SeatId seat : survivors) commit_effects(game, seat, moves.of[seat], events);
}

}  // namespace

void move_snakes(Game& game, const Inputs& inputs, Events& events) {
  Moves moves;
  propose_moves(game, inputs, moves);
  judge_bodies(game, moves);
  judge_heads(game, moves);
  commit_moves(game, moves, events);
}

}  // namespace snakepit
