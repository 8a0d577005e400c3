#include "common/contest/referee.hpp"

#include <tuple>

namespace snakepit::contest {

Referee::Referee(std::size_t seats, int max_ticks)
    : outcome_{.sides = std::vector<Side>(seats)}, max_ticks_(max_ticks) {}

void Referee::forfeit(SeatId seat, const std::string& why) {
  outcome_.sides[seat].fatal_error = why;
  forfeited_.add(seat);
}

void Referee::follow(const View& view) {
  const auto placed = [](const SnakeView& snake) { return on_board(snake.state); };
  if (!first_tick_ && std::any_of(view.snakes.begin(), view.snakes.end(), placed)) first_tick_ = view.tick;
  if (!first_tick_) return;
  outcome_.ticks = static_cast<int>(view.tick - *first_tick_);
  for (const Death& death : view.happened.deaths) outcome_.sides[death.seat].death = death.cause;
  if (view.traits.scrolls) distances_.resize(outcome_.sides.size());
  for (std::size_t index = 0; index < outcome_.sides.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    const SnakeView& snake = view.snakes[seat];
    Side& side = outcome_.sides[seat];
    if (dead_.has(seat)) continue;
    if (placed(snake)) side.length = snake.length();
    if (!forfeited_.has(seat) && snake.state != SnakeState::Waiting) side.ticks = outcome_.ticks;
    side.score = snake.score;
    if (view.traits.scrolls) distances_[seat] = snake.distance;
    if (snake.state == SnakeState::Dead) dead_.add(seat);
    played_out_ |= side.death == Cause::Filled;
  }
  // On a scrolling course the last snake alive may yet fall short of a dead one.
  played_out_ |= view.progress.phase == Phase::RoundOver || view.progress.phase == Phase::MatchOver ||
                 (!view.traits.scrolls && too_few_left(dead_));
}

bool Referee::too_few_left(SeatSet out) const {
  const auto seats = static_cast<int>(outcome_.sides.size());
  return seats - out.size() < std::min(seats, 2);
}

bool Referee::over() const {
  return played_out_ || outcome_.ticks >= max_ticks_ ||
         too_few_left(distances_.empty() ? dead_ | forfeited_ : forfeited_);
}

Outcome Referee::outcome() const {
  Outcome outcome = outcome_;
  const bool forfeits_decided =
      too_few_left(forfeited_) || (!played_out_ && distances_.empty() && too_few_left(dead_ | forfeited_));
  outcome.ending = forfeits_decided ? Ending::Forfeit : played_out_ ? Ending::Played : Ending::TickLimit;
  // Higher is better.
  const auto rank_key = [&](std::size_t index) {
    const auto seat = static_cast<SeatId>(index);
    const Side& side = outcome_.sides[seat];
    if (forfeited_.has(seat)) return std::tuple(0, 0, false);
    if (!distances_.empty()) return std::tuple(1, played_out_ ? distances_[seat] : 0, false);
    return std::tuple(side.death == Cause::Filled ? 2 : 1, side.ticks, !dead_.has(seat));
  };
  const std::size_t seats = outcome.sides.size();
  for (std::size_t seat = 0; seat < seats; ++seat) {
    std::size_t beaten = 0;
    for (std::size_t other = 0; other < seats; ++other) {
      if (rank_key(other) > rank_key(seat)) ++outcome.sides[seat].place;
      if (rank_key(other) < rank_key(seat)) ++beaten;
    }
    if (beaten > 0 && beaten == seats - 1) outcome.winner = static_cast<SeatId>(seat);
  }
  return outcome;
}

}  // namespace snakepit::contest
