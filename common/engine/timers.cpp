// What the passing of ticks does: countdowns, absences, expiries, the charmer and royale's hazards.
#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"

namespace snakepit {
namespace {

constexpr int kAwayMsForEachLife = 30'000;
constexpr int kShortestQuietTicks = 110;
constexpr int kLongestQuietTicks = 190;
constexpr Tick kWarningTicks = 14;
constexpr Tick kCharmTicks = 5;
constexpr int kRunToBeCharmed = kCharmTicks + 2;  // Leaves time to turn when the charm ends.
constexpr Tick kRoyaleTicks = 25;

void release_starters(Game& game, Events& events) {
  for (const SeatId seat : game.seats(SnakeState::Starting)) {
    if (game.snakes[seat].starts_at > game.tick) continue;
    game.snakes[seat].starts_at = 0;
    set_state(game, seat, SnakeState::Alive, events);
  }
}

void retire_snakes(Game& game, Events& events) {
  const int whole_board = game.rules.map ? game.rules.map->reachable_cells : game.board.area();
  const SeatSet alive = game.seats(SnakeState::Alive);
  // Only a snake that is alone, or that others can overlap, can fill the board.
  const bool may_fill = alive.at_most_one() || game.rules.teammates_overlap;
  for (const SeatId seat : may_fill ? alive : alive& game.away) {
    Snake& snake = game.snakes[seat];
    if (snake.away) snake.away_ms += static_cast<int>(tick_length(game).count());
    if (snake.cells == whole_board) {
      if (game.rules.play == Play::DropIn && !snake.away) ++snake.wins;
      end_life(game, {.seat = seat, .cause = Cause::Filled, .cell = snake.head}, events);
    } else if (snake.away_ms >= kAwayMsForEachLife) {
      end_life(game, {.seat = seat, .cause = Cause::Left, .cell = snake.head}, events);
    }
  }
}

void expire(Game& game, Events& events) {
  game.expiries.remove_if([&](const Expiry& expiry) {
    if (expiry.at > game.tick) return false;
    if (expiry.skin) {
      set_ground(game, expiry.cell, Ground::Open, events);
    } else {
      set_item(game, expiry.cell, Item::None, events);
    }
    return true;
  });
}

void start_charm(Game& game, Events& events) {
  for (const SeatId seat : game.seats(SnakeState::Alive)) {
    Snake& snake = game.snakes[seat];
    snake.entranced =
        !snake.warded && clear_run(game, snake.head, snake.heading, kRunToBeCharmed) == kRunToBeCharmed;
    snake.warded = false;
    events.changed.add(seat);
  }
}

void end_charm(Game& game, Events& events) {
  for (const SeatId seat : game.seats(SnakeState::Alive)) {
    game.snakes[seat].entranced = false;
    events.changed.add(seat);
  }
}

void run_charmer(Game& game, Events& events) {
  Progress& progress = game.progress;
  if (progress.charm_ends_at > game.tick) return;
  events.progressed = true;
  if (progress.charm == Charm::Quiet && progress.charm_ends_at != 0) {
    progress.charm = Charm::Warning;
    progress.charm_ends_at = game.tick + kWarningTicks;
  } else if (progress.charm == Charm::Warning) {
    progress.charm = Charm::Active;
    progress.charm_ends_at = game.tick + kCharmTicks;
    start_charm(game, events);
  } else {
    progress.charm = Charm::Quiet;
    progress.charm_ends_at = game.tick + game.random.between(kShortestQuietTicks, kLongestQuietTicks);
    end_charm(game, events);
  }
}

void spread_hazards(Game& game, Events& events) {
  SafeZone& safe = game.safe;
  const Tick played = game.tick - game.round_placed_at - game.rules.countdown_ticks;
  if (played % kRoyaleTicks != 0 || safe.left == safe.right || safe.top == safe.bottom) return;
  SafeZone lost = safe;
  switch (kDirections[game.random.below(4)]) {
    case Direction::Up: lost.bottom = ++safe.top; break;
    case Direction::Right: lost.left = --safe.right; break;
    case Direction::Down: lost.top = --safe.bottom; break;
    case Direction::Left: lost.right = ++safe.left; break;
  }
  for (int y = lost.top; y < lost.bottom; ++y) {
    for (int x = lost.left; x < lost.right; ++x) {
      if (game.tiles[{x, y}].ground == Ground::Open) set_ground(game, {x, y}, Ground::Hazard, events);
    }
  }
}

}  // namespace

void run_timers(Game& game, Events& events) {
  retire_snakes(game, events);
  release_starters(game, events);
  expire(game, events);
  if (game.rules.charmer) run_charmer(game, events);
  if (game.rules.royale) spread_hazards(game, events);
}

}  // namespace snakepit
