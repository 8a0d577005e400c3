// The board of a room or a replay, in either look.
#pragma once

#include "client/gui/paint/effects.hpp"
#include "client/gui/paint/ghosts.hpp"
#include "client/gui/paint/labels.hpp"

namespace snakepit::client::gui {

struct BoardOptions {
  Rect space;
  float scale = 1;  // Pixels to a point of the layout.
  Look look = Look::Smooth;
  std::optional<SeatId> own;     // Marked as yours.
  std::optional<SeatId> focus;   // Followed on a large board.
  std::optional<SeatId> second;  // A second player's. The whole board then stays in view.
  std::array<std::string_view, kMaxSeats> emotes;
  std::span<const Ghost> ghosts;
};

class BoardPainter {
 public:
  // After each snapshot.
  void on_snapshot(const View& view, const TickTiming& timing, std::optional<SeatId> own, Time arrived);
  // Each frame, these two. paint() returns where it put the board, if there is one yet.
  void advance(const View& view, const TickTiming& timing, const LocalTurns& first, Time now,
               const LocalTurns& second = {});
  std::optional<Viewport> paint(Canvas& canvas, const View& view, const BoardOptions& options);

  // See SnakeAnimation::tick_for_turn().
  Tick tick_for_turn(SeatId seat) const {
    return seat < animation_.snakes().size() ? animation_.snakes()[seat].tick_for_turn() : 0;
  }

 private:
  struct ItemAge {
    int snapshot = -1;
    Elapsed since{};
  };

  Viewport aim(const View& view, const BoardOptions& options);
  Vec head_of(const View& view, SeatId seat, Look look) const;
  void paint_items(Canvas& canvas, const Viewport& viewport, const View& view) const;
  void paint_snakes(Canvas& canvas, const Viewport& viewport, const View& view, SeatSet own);
  void paint_labels(Canvas& canvas, const Viewport& viewport, const View& view, const BoardOptions& options);

  BoardAnimation animation_;
  Camera camera_;
  Effects effects_;
  Labels labels_;
  Elapsed clock_{};
  int snapshots_ = 0;
  Board items_board_;
  Grid<ItemAge> items_;  // When each item appeared, for its grow-in animation.
  std::vector<Section> sections_;
};

}  // namespace snakepit::client::gui
