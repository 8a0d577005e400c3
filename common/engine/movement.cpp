// Snakes move, eat and collide. All outcomes are decided before any snake is moved, so their order cannot
// matter.
#include <bitset>

#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"
#include "common/engine/tables.hpp"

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

Move propose_move(const Game& game, const Snake& snake, Direction heading) {
  const Rules& rules = game.rules;
  const Cell to = game.board.next(snake.head, heading);
  const bool inside = game.board.contains(to);
  const Tile tile = inside ? game.tiles[to] : Tile{};
  Move move{.x = to.x, .y = to.y, .heading = heading, .meal = tile.item, .killer = Tile::kNoSnake};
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
  for (const SeatId seat : moves.seats) {
    const Snake& snake = game.snakes[seat];
    const bool turns = inputs.turned.has(seat) && !snake.entranced;
    moves.of[seat] = propose_move(game, snake, turns ? inputs.turns[seat] : snake.heading);
    if (moves.of[seat].cause != Cause::None) moves.crashed.add(seat);
  }
}

void judge_bodies(const Game& game, Moves& moves) {
  for (const SeatId seat : moves.seats - moves.crashed) {
    Move& move = moves.of[seat];
    const SeatId owner = game.tiles[move.to()].snake;
    if (owner == Tile::kNoSnake || moves.crashed.has(owner)) continue;
    if (game.rules.tail == Tail::Vacates && moves.seats.has(owner) && moves.of[owner].frees_tail &&
        game.snakes[owner].tail == move.to()) {
      continue;
    }
    move.cause = owner == seat ? Cause::Self : Cause::Snake;
    if (owner != seat) move.killer = owner;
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
      if (other == seat || moves.of[other].to() != move.to() || length(other) <= longest) continue;
      longest = length(other);
      move.cause = Cause::Head;
      move.killer = other;
    }
  }
}

void award(Snake& snake, int points) {
  if (snake.away) return;
  snake.score += points;
  snake.total += points;
}

void commit_meal(Game& game, SeatId seat, const Move& move, Events& events) {
  Snake& snake = game.snakes[seat];
  take_item(game, move.to());
  award(snake, row_of(move.meal).points * game.rules.food_points);
  snake.warded |= row_of(move.meal).wards;
  if (move.growth > 0) ++snake.meals;
  events.meals.add({seat, move.meal, move.to()});
  events.changed.add(seat);
}

void commit_death(Game& game, SeatId seat, const Moves& moves, Events& events) {
  const Move& move = moves.of[seat];
  Death death{.seat = seat, .cause = move.cause, .ground = move.hit, .cell = move.to()};
  if (move.killer != Tile::kNoSnake) {
    death.killer = move.killer;
    const bool killer_lives = moves.seats.has(move.killer) && moves.of[move.killer].cause == Cause::None;
    if (killer_lives && !game.snakes[move.killer].away) ++game.snakes[move.killer].kills;
    events.changed.add(move.killer);
  }
  end_life(game, death, events);
}

void commit_tail(Game& game, SeatId seat, const Move& move) {
  Snake& snake = game.snakes[seat];
  game.tiles[snake.head].headward = move.heading;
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
    set_ground(game, cell, Ground::Skin, events);
    game.expiries.add({cell, game.tick + kSkinTicks, true});
    events.shed.add(seat);
  }
}

void commit_head(Game& game, SeatId seat, const Move& move, Events& events) {
  const Rules& rules = game.rules;
  Snake& snake = game.snakes[seat];
  push_head(game, seat, move.to());
  snake.health = move.health;
  if (move.growth < 0) shrink(game, seat, -move.growth);
  if (move.growth > 0 && rules.meals_to_shed != 0 && snake.meals % rules.meals_to_shed == 0)
    shed(game, seat, events);
  if (rules.scrolls && move.x > snake.distance) {
    snake.distance = move.x;
    if (snake.away) ++snake.away_columns;
    award(snake, 1);
    events.changed.add(seat);
  }
}

// The dead and the tails go first, since heads may be entering their cells.
void commit_moves(Game& game, const Moves& moves, Events& events) {
  for (const SeatId seat : moves.seats) {
    const Move& move = moves.of[seat];
    game.snakes[seat].heading = move.heading;
    if (move.meal != Item::None) commit_meal(game, seat, move, events);
    if (move.cause != Cause::None) {
      commit_death(game, seat, moves, events);
    } else {
      commit_tail(game, seat, move);
    }
  }
  for (const SeatId seat : game.seats(SnakeState::Alive)) commit_head(game, seat, moves.of[seat], events);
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
