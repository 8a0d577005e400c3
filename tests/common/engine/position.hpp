// Games drawn as text, for rule tests.
#pragma once

#include <string>
#include <vector>

#include "common/engine/field.hpp"

namespace snakepit {

constexpr Direction Up = Direction::Up;
constexpr Direction Right = Direction::Right;
constexpr Direction Down = Direction::Down;
constexpr Direction Left = Direction::Left;

inline Rules mode(std::string_view name, const Overrides& overrides = {}) {
  return rules_for(mode_named(name), overrides, 1);
}

// A head is a capital from A, and its body the small letter, followed up, right, down, then left. '#' is a
// wall,
// '~' hazard, '*' fruit, '$' a gem, '!' poison, '&' a flute. The board is at least 5 by 5, from the top left.
inline Game position(Rules rules, const std::vector<std::string>& rows) {
  rules.board.width = std::max(static_cast<int>(rows.front().size()), kMinSide);
  rules.board.height = std::max(static_cast<int>(rows.size()), kMinSide);
  Game game = new_game(rules, 1);
  game.progress.phase = Phase::Playing;
  Events events;
  const auto mark = [&](Cell c) {
    return c.y >= 0 && c.y < std::ssize(rows) && c.x >= 0 && c.x < std::ssize(rows[c.y]) ? rows[c.y][c.x]
                                                                                         : '.';
  };
  for (int i = 0; i < game.board.area(); ++i) {
    const Cell cell = game.board.cell(i);
    const char c = mark(cell);
    if (c == '#' || c == '~') set_ground(game, cell, c == '#' ? Ground::Wall : Ground::Hazard, events);
    if (const auto item = std::string_view("*$!&").find(c); item != std::string_view::npos)
      set_item(game, cell, static_cast<Item>(item + 1), events);
    if (c < 'A' || c > 'Z') continue;
    const auto seat = static_cast<SeatId>(c - 'A');
    Snake& snake = game.snakes[seat];
    lay_head(game, seat, cell);
    for (int d = 0; d < 4; ++d) {
      const Cell next = snake.tail + offset(kDirections[d]);
      if (mark(next) != 'a' + seat || !passable(game, next)) continue;
      if (snake.cells == 1) snake.heading = opposite(kDirections[d]);
      lay_tail(game, seat, kDirections[d]);
      d = -1;
    }
    snake.health = rules.health ? 100 : 0;
    set_state(game, seat, SnakeState::Alive, events);
    game.entrants.add(seat);
    ++game.entrant_count;
  }
  return game;
}

struct Played : Events {
  Death death(char snake) const {
    const auto* found =
        std::find_if(deaths.begin(), deaths.end(), [&](const Death& d) { return d.seat == snake - 'A'; });
    return found == deaths.end() ? Death{} : *found;
  }
  Cause death_of(char snake) const { return death(snake).cause; }
};

inline Played play_inputs(Game& game, const Inputs& inputs) {
  Played played;
  step(game, inputs, played);
  return played;
}

// One move for each snake, from A.
inline Played play(Game& game, const std::vector<Direction>& moves = {}) {
  Inputs inputs;
  for (std::size_t seat = 0; seat < moves.size(); ++seat) inputs.turn(static_cast<SeatId>(seat), moves[seat]);
  return play_inputs(game, inputs);
}

inline SeatSet first_seats(int count) { return SeatSet(~std::uint64_t{0} >> (kMaxSeats - count)); }

// After the tick on which they join.
inline Game joined(const Rules& rules, int snakes, std::uint64_t seed = 1) {
  Game game = new_game(rules, seed);
  play_inputs(game, {.join = first_seats(snakes)});
  return game;
}

// Turns every snake, each tick, round a square of four cells.
inline Played circle(Game& game, SeatSet away = {}) {
  Inputs inputs{.away = away};
  for (const SeatId seat : game.placed()) inputs.turn(seat, clockwise(game.snakes[seat].heading));
  return play_inputs(game, inputs);
}

}  // namespace snakepit
