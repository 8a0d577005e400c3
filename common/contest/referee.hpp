// Follows one game tick by tick, and says when it is over and how the snakes are placed.
#pragma once

#include "common/contest/pairing.hpp"
#include "common/view/view.hpp"

namespace snakepit::contest {

class Referee {
 public:
  Referee(std::size_t seats, int max_ticks);

  // The snake is placed last whatever follows. It goes straight on for as long as the others play.
  void forfeit(SeatId seat, const std::string& why);
  bool has_forfeited(SeatId seat) const { return !outcome_.sides[seat].fatal_error.empty(); }
  void count_timeout(SeatId seat) { ++outcome_.sides[seat].timeouts; }

  void note_warning(SeatId seat, const std::string& warning) {
    if (outcome_.sides[seat].warning.empty()) outcome_.sides[seat].warning = warning;
  }

  // Call it for each new tick.
  void follow(const View& view);
  // A forfeit can end the game at once. If it comes with a move, that tick is still played.
  bool over() const;

  std::optional<Tick> first_tick() const { return first_tick_; }
  Outcome outcome() const;

 private:
  bool too_few_left(SeatSet out) const;

  Outcome outcome_;
  int max_ticks_;
  std::optional<Tick> first_tick_;
  SeatSet forfeited_;
  SeatSet dead_;
  std::vector<int> distances_;  // Only on a scrolling course.
  bool played_out_ = false;     // The game's own rules have ended it.
};

}  // namespace snakepit::contest
