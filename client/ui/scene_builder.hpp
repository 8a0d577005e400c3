// What a scene remembers of earlier ticks: recent deaths, your own, and the snake that you follow.
#pragma once

#include <array>
#include <deque>

#include "client/ui/scene_text.hpp"

namespace snakepit::client {

class SceneBuilder {
 public:
  // Call with each snapshot. True if it ended a life or a round of yours, which may change your best.
  bool follow(const View& view, std::optional<SeatId> own, Time now);
  void set_best(std::optional<PersonalBest> best) { best_ = best; }

  void watch(std::optional<SeatId> seat) { watched_ = seat; }
  void watch_next(const View& view, std::optional<SeatId> own, int step);
  void forget_deaths() { deaths_.clear(); }

  // All but the ping and the hints. It adds what it remembers to `viewer`.
  Scene scene(const View& view, Viewer viewer, Time now) const;

 private:
  struct Dated {
    KillFeedEntry entry;
    Time at;
  };

  std::optional<SeatId> focus(const View& view, std::optional<SeatId> own) const;
  KillFeedEntry entry(const Death& death, std::optional<SeatId> own) const;

  std::array<std::string, kMaxSeats> names_;  // One who leaves is out of the room before their snake dies.
  std::array<std::optional<Cell>, kMaxSeats> last_seen_;
  std::deque<Dated> deaths_;
  std::optional<KillFeedEntry> own_death_;
  std::optional<PersonalBest> best_;
  bool new_best_ = false;
  bool playing_ = false;
  std::optional<SeatId> watched_;
};

}  // namespace snakepit::client
