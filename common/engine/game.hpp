// The game is a value. step() moves it on by one tick; it reads no clock or global, and allocates nothing.
#pragma once

#include "common/engine/pool.hpp"
#include "common/engine/rules.hpp"
#include "common/grid/random.hpp"

namespace snakepit {

struct Tile {
  static constexpr SeatId kNoSnake = 0xff;

  Ground ground = Ground::Open;
  Item item = Item::None;
  SeatId snake = kNoSnake;             // The lowest seat, where teammates overlap.
  Direction headward = Direction::Up;  // A body is these links, from its tail.
};

// Where teammates overlap, a cell holds a link for each snake on it, in place of Tile::headward.
struct SharedTile {
  SeatSet snakes;
  std::array<SeatSet, 2> headward_bits;
};

// A link of a body that passes through a warp.
struct Jump {
  SeatId seat = 0;
  Cell from;
  Cell to;
};

struct Snake : Status {
  Cell head;
  Cell tail;
  Direction heading = Direction::Up;
  int health = 0;
  int meals = 0;
  int away_ms = 0;       // In this life.
  int away_columns = 0;  // The part of its distance that a pilot gained.
  Tick born_at = 0;
  Tick died_at = 0;

  int earned_distance() const { return distance - away_columns; }
};

// An item that expires, or a skin that crumbles.
struct Expiry {
  Cell cell;
  Tick at = 0;
  bool skin = false;
};

// The columns and rows that are not yet hazard, ends excluded.
struct SafeZone {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

struct CoursePiece {
  Cell cell;
  Ground ground = Ground::Open;
  Item item = Item::None;
};

struct Course {
  int cursor = 0;  // The first column that is not built.
  int lane = 0;    // A row that is clear through the last feature.
  Tick scrolled_at = 0;
  Pool<CoursePiece> ahead;  // Built, but not yet in the window.
};

struct Game {
  Rules rules;
  Random random;
  Tick tick = 0;
  Board board;
  Progress progress;
  Grid<Tile> tiles;
  Grid<SharedTile> shared_tiles;  // Only with Rules::teammates_overlap.
  std::vector<Snake> snakes;      // By seat.
  Pool<Jump> jumps;
  Pool<Expiry> expiries;
  SafeZone safe;
  Course course;

  SeatSet entrants;       // Placed for this round and still seated.
  int entrant_count = 0;  // The sides that were placed: teams, or else snakes.
  Tick round_placed_at = 0;
  SeatSet awaiting_heat;  // In a knockout: yet to play in this stage.

  // Kept in step with the above by field.hpp.
  std::array<SeatSet, 5> by_state;
  SeatSet away;
  int items = 0;
  int fruit = 0;
  std::uint64_t cell_sum = 0;

  SeatSet seats(SnakeState state) const { return by_state[static_cast<std::size_t>(state)]; }
  SeatSet placed() const { return seats(SnakeState::Starting) | seats(SnakeState::Alive); }
  SeatSet seated() const { return placed() | seats(SnakeState::Waiting) | seats(SnakeState::Dead); }
};

// Everything from outside that a tick depends on.
struct Inputs {
  SeatSet leave;
  SeatSet join;  // A new player. Whoever had the seat leaves first.
  SeatSet respawn;
  SeatSet away;  // All who are away on this tick.
  SeatSet turned;
  std::array<Direction, kMaxSeats> turns{};  // For the seats in `turned`. A reversal is played as given.
  std::array<TeamId, kMaxSeats> teams{};     // For the seats in `join`.

  void turn(SeatId seat, Direction direction) {
    turned.add(seat);
    turns[seat] = direction;
  }
};

// What one tick did. One object can be reused for any number of games.
struct Events {
  static constexpr int kMaxChangedCells = 1024;

  bool redraw = false;  // More changed than these events describe, so clients need a keyframe.
  bool scrolled = false;
  bool progressed = false;
  bool round_over = false;
  bool match_over = false;
  std::optional<SeatId> round_winner;
  SeatSet movers;   // Alive when a moving tick began.
  SeatSet changed;  // Their Status is not what the move alone makes it.
  SeatSet spawned;
  SeatSet warped;
  SeatSet shed;
  std::array<Cell, kMaxSeats> warp_exits{};  // For the seats in `warped`.
  Pool<Meal> meals{kMaxSeats};
  Pool<Death> deaths{kMaxSeats};
  Pool<Cell> grounds{kMaxChangedCells};
  Pool<Cell> items{kMaxChangedCells};  // Less those that were eaten.

  void clear();
};

Game new_game(const Rules& rules, std::uint64_t seed);

void step(Game& game, const Inputs& inputs, Events& events);

// The time until the next tick.
std::chrono::milliseconds tick_length(const Game& game);

// Whether the next tick starts a match.
bool between_matches(const Game& game);

// Whether a turn given to the next tick would steer this snake.
bool takes_turns(const Game& game, SeatId seat);

// Higher for the snake that did better in its last round: it lasted longer, or got further on a course.
int round_rank_key(const Game& game, SeatId seat);

// Head first, each cell once.
std::vector<Cell> body_of(const Game& game, SeatId seat);

// A checksum of what a client can see.
std::uint32_t check_of(const Game& game);

// A hash of the whole game: also the generator, timers and counters.
std::uint64_t hash_of(const Game& game);

}  // namespace snakepit
