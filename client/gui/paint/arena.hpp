// The board of a room or a replay, in either look.
#pragma once

#include "client/gui/paint/effects.hpp"

namespace snakepit::client::gui {

// How to show it.
struct Showing {
  Rect space;
  float scale = 1;  // Pixels to a point of the layout.
  Look look = Look::Smooth;
  std::optional<SeatId> own;    // Marked as yours.
  std::optional<SeatId> focus;  // Followed on a large board.
};

class Arena {
 public:
  // After each snapshot.
  void take(const View& view, const Beat& beat, std::optional<SeatId> own, Time arrived);
  // Each frame, these two. paint() returns where it put the board, if there is one yet.
  void advance(const View& view, const Beat& beat, const Steering& steering, Time now);
  std::optional<Lens> paint(Canvas& canvas, const View& view, const Showing& showing);

 private:
  struct Sighting {
    int snapshot = -1;
    Elapsed since{};
  };

  Lens aim(const View& view, const Showing& showing);
  Vec head_of(const View& view, SeatId seat, Look look) const;
  void paint_items(Canvas& canvas, const Lens& lens, const View& view) const;
  void paint_snakes(Canvas& canvas, const Lens& lens, const View& view, std::optional<SeatId> own);

  Stage stage_;
  Camera camera_;
  Effects effects_;
  Elapsed clock_{};
  int snapshots_ = 0;
  Board sighted_board_;
  Grid<Sighting> items_;  // Since when each has lain there, so that new ones can grow into sight.
  std::vector<Rib> ribs_;
};

}  // namespace snakepit::client::gui
