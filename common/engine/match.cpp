// Rounds and matches: when they start, when they end, and who wins.
#include <functional>

#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"

namespace snakepit {
namespace {

void enter_phase(Game& game, Phase phase, Tick ticks, Events& events) {
  game.progress.phase = phase;
  game.progress.phase_ends_at = ticks == 0 ? 0 : game.tick + ticks;
  events.progressed = true;
}

// The one seat with the highest value above 0. A tie has no winner.
template <typename Value>
std::optional<SeatId> sole_best(const Game& game, SeatSet seats, Value value) {
  SeatSet best;
  int highest = 1;
  for (const SeatId seat : seats) {
    const int mine = std::invoke(value, game.snakes[seat]);
    if (mine > highest) best = {};
    if (mine >= highest) best.add(seat);
    highest = std::max(highest, mine);
  }
  if (best.size() != 1) return std::nullopt;
  return *best.begin();
}

void deal_round(Game& game, Events& events) {
  const SeatSet seats = present_seats(game);
  Board board = game.rules.board;
  if (game.rules.crowded_side != 0 && seats.size() > kUncrowdedSnakes)
    board.width = board.height = game.rules.crowded_side;
  clear_board(game, board, events);
  game.progress.winner.reset();
  if (game.rules.scrolls) start_course(game, events);
  game.entrants = place_for_round(game, seats, game.round_placed_at + game.rules.countdown_ticks, events);
  game.entrant_count = game.entrants.size();
}

void start_round(Game& game, Events& events) {
  if (present_seats(game).empty()) {
    if (game.progress.phase != Phase::Idle) enter_phase(game, Phase::Idle, 0, events);
    return;
  }
  ++game.progress.round;
  game.round_placed_at = game.tick;
  enter_phase(game, Phase::Countdown, game.rules.countdown_ticks, events);
  deal_round(game, events);
}

void start_match(Game& game, Events& events) {
  const Rules& rules = game.rules;
  if (game.progress.phase != Phase::Idle) clear_board(game, rules.board, events);
  for (const SeatId seat : game.seated()) {
    Snake& snake = game.snakes[seat];
    snake.score = snake.total = snake.wins = snake.kills = 0;
  }
  game.progress = {.match_ends_at =
                       rules.match_ticks == 0 ? 0 : game.tick + rules.countdown_ticks + rules.match_ticks};
  events.progressed = true;
  if (rules.play == Play::Rounds) {
    start_round(game, events);
  } else {
    enter_phase(game, Phase::Playing, 0, events);
  }
}

void begin_play(Game& game, Events& events) {
  enter_phase(game, Phase::Playing, 0, events);
  game.course.scrolled_at = game.tick;
  for (const SeatId seat : game.seats(SnakeState::Starting)) {
    game.snakes[seat].starts_at = 0;
    set_state(game, seat, SnakeState::Alive, events);
  }
}

std::optional<SeatId> round_winner(const Game& game, const Events& events) {
  const SeatSet candidates = game.entrants & present_seats(game);
  for (const Death& death : events.deaths) {
    if (death.cause == Cause::Filled && candidates.has(death.seat)) return death.seat;
  }
  if (game.entrant_count < 2) return std::nullopt;
  if (game.rules.scrolls) return sole_best(game, candidates, &Snake::earned_distance);
  return sole_best(game, candidates & game.seats(SnakeState::Alive), &Status::cells);
}

void judge_round(Game& game, Events& events) {
  const bool alone = game.entrant_count < 2;
  const bool last_alive_wins = !game.rules.scrolls;
  // A lone snake in such a round is only warming up, so it does not keep an opponent waiting.
  const bool opponent_came = alone && last_alive_wins && !(present_seats(game) - game.entrants).empty();

  const int left_at_the_end = last_alive_wins && !alone ? 1 : 0;
  if (game.seats(SnakeState::Alive).size() > left_at_the_end && !opponent_came) return;
  const std::optional<SeatId> winner = round_winner(game, events);
  if (winner) {
    ++game.snakes[*winner].wins;
    events.changed.add(*winner);
  }
  game.progress.winner = events.round_winner = winner;
  events.round_over = true;
  enter_phase(game, Phase::RoundOver, opponent_came ? 1 : game.rules.results_ticks, events);
}

void judge_match(Game& game, Events& events) {
  const Rules& rules = game.rules;
  if (rules.first_to == 0 && rules.match_ticks == 0) return;
  const auto standing = rules.play == Play::Rounds ? &Status::wins : &Status::total;
  bool over = rules.match_ticks != 0 && game.tick >= game.progress.match_ends_at;
  for (const SeatId seat : present_seats(game))
    over |= rules.first_to != 0 && game.snakes[seat].*standing >= rules.first_to;
  if (!over) return;
  events.match_over = true;
  game.progress.winner = sole_best(game, present_seats(game), standing);
  game.progress.charm = Charm::Quiet;
  enter_phase(game, Phase::MatchOver, 2 * rules.results_ticks, events);
}

}  // namespace

void run_match(Game& game, const Inputs& inputs, Events& events) {
  const Progress& progress = game.progress;
  const bool due = progress.phase_ends_at <= game.tick;
  switch (progress.phase) {
    case Phase::Idle:
      if (progress.round == 0) return start_match(game, events);
      start_round(game, events);
      break;
    case Phase::Countdown:
      // Players who arrive together play the first round together, while there is time to find one's snake.
      if (!inputs.join.empty() && 2 * (progress.phase_ends_at - game.tick) >= game.rules.countdown_ticks) {
        deal_round(game, events);
      }
      if (due) begin_play(game, events);
      break;
    case Phase::Playing:
      if (game.rules.play == Play::Rounds) judge_round(game, events);
      break;
    case Phase::RoundOver:
      if (due) start_round(game, events);
      break;
    case Phase::MatchOver:
      if (due) start_match(game, events);
      return;
  }
  judge_match(game, events);
}

}  // namespace snakepit
