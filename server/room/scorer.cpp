#include "server/room/scorer.hpp"

namespace snakepit::server {
namespace {

// Two hours at the default tick. A longer life's replay shows its last part.
constexpr Tick kLongestReplayTicks = 48'000;
constexpr std::int64_t kForfeit = -1;

Tick bounded_start(const Game& game, Tick first) {
  return std::max(first, game.tick - std::min(game.tick, kLongestReplayTicks));
}

}  // namespace

void Scorer::after_tick(const Inputs& inputs, const Events& events) {
  if (game.rules.play == Play::Rounds) {
    if (events.round_over) {
      end_round(events.round_winner, true);
    } else if (events.match_over && !events.movers.empty()) {
      end_round(std::nullopt, false);
    }
    return;
  }
  if (!plan.ranked) return;
  for (const Death& death : events.deaths) {
    // One who left was scored on leaving, and the seat may be another's by now.
    const Member* member = (inputs.leave | inputs.join).has(death.seat) ? nullptr : roster.at(death.seat);
    if (member != nullptr) end_life(*member, death.score, death.cause == Cause::Filled && !member->away);
  }
  if (!events.match_over) return;
  for (const Member& member : roster.members) {
    if (game.snakes[member.seat].state == SnakeState::Alive)
      end_life(member, game.snakes[member.seat].score, false);
  }
}

void Scorer::leaving(const Member& member) {
  const Snake& snake = game.snakes[member.seat];
  if (!member.in_game || game.progress.phase != Phase::Playing) return;
  if (game.rules.play == Play::DropIn) {
    if (snake.state == SnakeState::Alive) end_life(member, snake.score, false);
  } else if (game.entrants.has(member.seat) && member.ranks()) {
    saved::Placing& placing = roster.leavers.emplace_back(placing_of(member, snake.score));
    if (snake.state == SnakeState::Alive) placing.set_merit(kForfeit);
  }
}

void Scorer::abandoning() {
  if (round_in_play()) return end_round(std::nullopt, false);
  for (const Member& member : roster.members) leaving(member);
}

bool Scorer::round_in_play() const {
  return game.rules.play == Play::Rounds && game.progress.phase == Phase::Playing;
}

saved::Placing Scorer::placing_of(const Member& member, int score) const {
  const Snake& snake = game.snakes[member.seat];
  saved::Placing placing;
  placing.set_player(member.player);
  placing.set_kind(static_cast<pb::PlayerKind>(member.kind));
  placing.set_seat(member.seat);
  placing.set_score(score);
  const std::int64_t lasted = snake.state == SnakeState::Alive ? std::int64_t{game.tick} + 1 : snake.died_at;
  placing.set_merit(snake.away ? kForfeit : game.rules.scrolls ? snake.earned_distance() : lasted);
  return placing;
}

Result& Scorer::open_result(Tick first_tick) {
  Result& result = results.emplace_back();
  result.room = room;
  result.info.set_room(room_name);
  result.info.set_mode(plan.settings.mode());
  result.info.set_first_tick(bounded_start(game, first_tick));
  result.info.set_last_tick(game.tick);
  result.last_reel = reel;
  return result;
}

void Scorer::end_life(const Member& member, int score, bool won) {
  if (!plan.ranked || !member.ranks()) return;
  Result& result = open_result(game.snakes[member.seat].born_at);
  result.info.set_player(member.name);
  result.info.set_seat(member.seat);
  result.info.set_score(score);
  result.placings.emplace_back(placing_of(member, score)).set_won(won);
}

void Scorer::end_round(std::optional<SeatId> winner, bool played_out) {
  std::vector<saved::Placing> placings = std::exchange(roster.leavers, {});
  if (reel.frames.empty() && placings.empty()) return;
  Result& result = open_result(game.round_dealt_at);
  result.info.set_round(true);
  result.rated = played_out;
  for (const Member& member : roster.members) {
    if (!member.in_game || !game.entrants.has(member.seat)) continue;
    const int score = game.snakes[member.seat].score;
    if (member.ranks()) placings.emplace_back(placing_of(member, score)).set_won(winner == member.seat);
    if (winner != member.seat && game.entrants_dealt > 1) continue;
    result.info.set_player(member.name);
    result.info.set_seat(member.seat);
    result.info.set_score(score);
  }
  if (plan.ranked) result.placings = std::move(placings);
}

Tick replays_start_at(const Game& game, const Roster& roster) {
  if (game.rules.play == Play::Rounds) return bounded_start(game, game.round_dealt_at);
  Tick first = game.tick;
  for (const Member& member : roster.members) {
    const Snake& snake = game.snakes[member.seat];
    if (member.ranks() && on_board(snake.state)) first = std::min(first, snake.born_at);
  }
  return bounded_start(game, first);
}

}  // namespace snakepit::server
