#include "common/engine/game.hpp"

#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"

namespace snakepit {

void step(Game& game, const Inputs& inputs, Events& events) {
  events.clear();
  ++game.tick;
  const bool playing = game.progress.phase == Phase::Playing;
  if (playing) events.movers = game.seats(SnakeState::Alive);

  const auto move = [&] {
    if (!move_if_plain(game, inputs)) move_snakes(game, inputs, events);
  };
  if (game.rules.moves_only) return move();

  seat_players(game, inputs, events);
  if (playing) {
    scroll_course(game, events);
    move();
    run_timers(game, events);
  }
  run_match(game, inputs, events);
  grow_board(game, events);
  place_newcomers(game, events);
  add_items(game, events);
}

void Events::clear() {
  redraw = scrolled = progressed = round_over = match_over = false;
  round_winner.reset();
  movers = changed = spawned = warped = shed = {};
  meals.clear();
  deaths.clear();
  grounds.clear();
  items.clear();
}

Game new_game(const Rules& rules, std::uint64_t seed) {
  constexpr int kSkinCellsForEachSeat = 12;
  constexpr int kMaxJumps = 1024;
  const Board extent = tile_extent(rules);
  const int warp_sides = 4 * static_cast<int>(warps_of(rules).size());
  const int expiries = (rules.varied_extras ? 2 * rules.max_extra : 0) +
                       (rules.meals_to_shed != 0 ? kSkinCellsForEachSeat * rules.seats : 0);
  Game game{
      .rules = rules,
      .random = {seed},
      .progress = {.teams = rules.teams},
      .tiles = Grid<Tile>(extent.width, extent.height),
      .shared_tiles =
          rules.teammates_overlap ? Grid<SharedTile>(extent.width, extent.height) : Grid<SharedTile>(),
      .snakes = std::vector<Snake>(rules.seats),
      .jumps = Pool<Jump>(std::min(kMaxJumps, warp_sides * (rules.teammates_overlap ? rules.seats : 1))),
      .expiries = Pool<Expiry>(expiries),
      .course = {.ahead = Pool<CoursePiece>(rules.scrolls ? 2 * extent.height + 16 : 0)}};
  Events unseen;
  clear_board(game, rules.board, unseen);
  return game;
}

std::chrono::milliseconds tick_length(const Game& game) {
  constexpr std::chrono::milliseconds kQuickest{80};
  constexpr std::chrono::milliseconds kGainForEachSegment{2};
  const Rules& rules = game.rules;
  if (!rules.speed_up || rules.tick <= kQuickest) return rules.tick;
  int grown = 0;
  for (const SeatId seat : game.placed())
    grown = std::max(grown, game.snakes[seat].length() - rules.start_length);
  return std::max(kQuickest, rules.tick - grown * kGainForEachSegment);
}

bool between_matches(const Game& game) {
  const Progress& progress = game.progress;
  return (progress.phase == Phase::Idle && progress.round == 0) ||
         (progress.phase == Phase::MatchOver && progress.phase_ends_at <= game.tick + 1);
}

bool takes_turns(const Game& game, SeatId seat) {
  const Snake& snake = game.snakes[seat];
  return game.progress.phase == Phase::Playing && snake.state == SnakeState::Alive && !snake.entranced;
}

int round_rank_key(const Game& game, SeatId seat) {
  const Snake& snake = game.snakes[seat];
  if (snake.born_at == 0) return 0;  // It has not played.
  if (game.rules.scrolls) return snake.earned_distance();
  return static_cast<int>((snake.died_at == 0 ? game.tick + 1 : snake.died_at) - snake.born_at);
}

std::vector<Cell> body_of(const Game& game, SeatId seat) {
  std::vector<Cell> body(game.snakes[seat].cells);
  Cell cell = game.snakes[seat].tail;
  for (std::size_t i = body.size(); i-- > 0;) {
    body[i] = cell;
    cell = next_in_body(game, seat, cell);
  }
  return body;
}

std::uint32_t check_of(const Game& game) {
  std::uint64_t sum = game.cell_sum;
  for (const SeatId seat : game.placed()) {
    const Snake& snake = game.snakes[seat];
    sum += snake_term(seat, snake.head, snake, snake.health);
  }
  return check_value(sum, game.tick);
}

std::uint64_t hash_of(const Game& game) {
  std::uint64_t hash = game.cell_sum;
  const auto add = [&](auto... values) {
    ((hash = hash * 0x100000001b3 + static_cast<std::uint64_t>(values)), ...);
  };
  const Progress& progress = game.progress;
  add(game.tick, game.random.state, game.board.origin, game.entrants.bits(), game.course.cursor,
      game.course.lane, progress.phase, progress.round, progress.phase_ends_at, progress.match_ends_at,
      progress.charm_ends_at);
  // What later versions added counts only where it is in use, so that saved hashes still hold.
  if (game.rules.heat_size != 0) add(game.awaiting_heat.bits(), progress.heat, progress.heats);
  for (int team = 0; team < progress.teams; ++team) add(progress.team_scores[team]);
  for (const Expiry& expiry : game.expiries) add(expiry.at);
  for (const SeatId seat : game.seated()) {
    const Snake& snake = game.snakes[seat];
    add(seat, snake.state, snake.score, snake.total, snake.wins, snake.kills);
    if (snake.team != 0 || snake.knocked_out) add(snake.team, snake.knocked_out);
    if (!on_board(snake.state)) continue;
    add(snake.head.x, snake.head.y, snake.heading, snake.growing, snake.health, snake.meals,
        std::int64_t{snake.away_columns} << 32 | snake.away_ms, snake.starts_at, snake.warded,
        snake.entranced);
  }
  return mix(hash);
}

}  // namespace snakepit
