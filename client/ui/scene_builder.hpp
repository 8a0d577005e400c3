// Builds Scenes from a View and from what a View forgets: the kill feed, your last death, and the followed
// snake.
#pragma once

#include <array>
#include <deque>

#include "client/ui/scene_text.hpp"

namespace snakepit::client {

class SceneBuilder {
 public:
  // Call with each snapshot. True if it ended a life or a round of yours, which may change your best.
  bool on_snapshot(const View& view, std::optional<SeatId> own, std::optional<PersonalBest> best, Time now);

  void watch(std::optional<SeatId> seat) { watched_ = seat; }
  void watch_next(const View& view, std::optional<SeatId> own, int step);
  // While two play at one screen, the kill feed names both.
  void set_shared(bool shared) { shared_ = shared; }
  void forget_deaths() { deaths_.clear(); }

  // Fills in all but the ping and the hints.
  Scene scene(const View& view, Viewer viewer, Time now) const;

 private:
  struct TimedEntry {
    KillFeedEntry entry;
    Time at;
  };

  std::optional<SeatId> focus(const View& view, std::optional<SeatId> own) const;
  KillFeedEntry entry(const Death& death, std::optional<SeatId> own) const;
  void recall_own_death(const View& view, SeatId own);

  std::array<std::string, kMaxSeats> names_;  // A player who leaves is removed before their snake dies.
  std::array<std::optional<Cell>, kMaxSeats> last_seen_;
  std::deque<TimedEntry> deaths_;
  std::optional<KillFeedEntry> own_death_;
  std::string own_place_;
  int best_here_ = 0;
  std::string best_here_mode_;
  bool shared_ = false;
  bool new_best_ = false;
  bool playing_ = false;
  std::optional<SeatId> watched_;
};

}  // namespace snakepit::client
