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

// Teams, or else snakes.
int count_sides(const Game& game, SeatSet seats) {
  if (game.rules.teams == 0) return seats.size();
  unsigned teams = 0;
  for (const SeatId seat : seats) teams |= 1U << game.snakes[seat].team;
  return std::popcount(teams);
}

// The seats with the highest value above 0.
template <typename Value>
SeatSet best_of(const Game& game, SeatSet seats, Value value) {
  SeatSet best;
  int highest = 1;
  for (const SeatId seat : seats) {
    const int mine = std::invoke(value, game.snakes[seat]);
    if (mine > highest) best = {};
    if (mine >= highest) best.add(seat);
    highest = std::max(highest, mine);
  }
  return best;
}

// One of these seats, if they are all on one side. A tie has no winner.
std::optional<SeatId> sole_side(const Game& game, SeatSet seats) {
  return count_sides(game, seats) == 1 ? std::optional(*seats.begin()) : std::nullopt;
}

void deal_round(Game& game, Events& events) {
  const SeatSet seats = game.rules.heat_size != 0 ? draw_heat(game, events) : present_seats(game);
  clear_board(game, board_for(game.rules, seats.size()), events);
  game.progress.winner.reset();
  game.progress.winning_team = 0;
  if (game.rules.scrolls) start_course(game, events);
  game.entrants = place_for_round(game, seats, game.round_placed_at + game.rules.countdown_ticks, events);
  game.entrant_count = count_sides(game, game.entrants);
  if (game.rules.standard_opening) add_opening_food(game, events);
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
    snake.knocked_out = false;
    if (rules.heat_size != 0) snake.born_at = 0;
  }
  game.progress = {
      .match_ends_at = rules.match_ticks == 0 ? 0 : game.tick + rules.countdown_ticks + rules.match_ticks,
      .teams = rules.teams};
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
  if (game.rules.scrolls) return sole_side(game, best_of(game, candidates, &Snake::earned_distance));
  return sole_side(game, candidates & game.seats(SnakeState::Alive));
}

// With teams, the winner stands for its team, and every entrant of that team wins.
void award_round(Game& game, SeatId winner, Events& events) {
  const TeamId team = game.snakes[winner].team;
  if (team == 0) {
    game.progress.winner = winner;
  } else {
    game.progress.winning_team = team;
    ++game.progress.team_scores[team - 1];
  }
  if (game.progress.heats > 1) return;  // judge_heat() counts it.
  for (const SeatId seat : game.entrants) {
    if (seat != winner && (team == 0 || game.snakes[seat].team != team)) continue;
    ++game.snakes[seat].wins;
    events.changed.add(seat);
  }
}

void judge_round(Game& game, Events& events) {
  const bool alone = game.entrant_count < 2;
  const bool last_alive_wins = !game.rules.scrolls;
  // A lone snake in such a round is only warming up, so it does not keep an opponent waiting.
  const bool opponent_came =
      alone && last_alive_wins &&
      count_sides(game, present_seats(game) | game.entrants) > count_sides(game, game.entrants);

  const int left_at_the_end = last_alive_wins && !alone ? 1 : 0;
  if (count_sides(game, game.seats(SnakeState::Alive)) > left_at_the_end && !opponent_came) return;
  events.round_winner = round_winner(game, events);
  if (events.round_winner) award_round(game, *events.round_winner, events);
  if (game.progress.heats > 1) judge_heat(game, events);
  events.round_over = true;
  enter_phase(game, Phase::RoundOver, opponent_came ? 1 : game.rules.results_ticks, events);
}

// A tie has no winner.
TeamId leading_team(const Progress& progress) {
  const auto& scores = progress.team_scores;
  const auto* best = std::max_element(scores.begin(), scores.end());
  return std::count(scores.begin(), scores.end(), *best) == 1 ? static_cast<TeamId>(best - scores.begin() + 1)
                                                              : 0;
}

void judge_match(Game& game, Events& events) {
  const Rules& rules = game.rules;
  Progress& progress = game.progress;
  if (rules.first_to == 0 && progress.match_ends_at == 0 && rules.heat_size == 0) return;
  const auto standing = rules.play == Play::Rounds ? &Status::wins : &Status::total;
  const SeatSet leaders = best_of(game, present_seats(game), standing);
  const int top_score = rules.teams != 0
                            ? *std::max_element(progress.team_scores.begin(), progress.team_scores.end())
                        : leaders.empty() ? 0
                                          : game.snakes[*leaders.begin()].*standing;
  const bool over = (progress.match_ends_at != 0 && game.tick >= progress.match_ends_at) ||
                    (rules.first_to != 0 && top_score >= rules.first_to) ||
                    (rules.heat_size != 0 && knockout_decided(game));
  if (!over) return;
  events.match_over = true;
  if (rules.teams != 0) {
    progress.winning_team = leading_team(progress);
  } else {
    progress.winner = sole_side(game, leaders);
  }
  progress.charm = Charm::Quiet;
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
      if (!inputs.join.empty() && (game.rules.heat_size == 0 || progress.round == 1) &&
          2 * (progress.phase_ends_at - game.tick) >= game.rules.countdown_ticks) {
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
