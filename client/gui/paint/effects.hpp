// What lingers after an event: sparks, a dead snake's ghost, points floating up, the cell that killed you.
#pragma once

#include <deque>

#include "client/gui/motion/particles.hpp"
#include "client/gui/motion/stage.hpp"
#include "client/gui/paint/snake.hpp"

namespace snakepit::client::gui {

class Effects {
 public:
  // Before the stage takes the snapshot, while it still has the snakes that died.
  void take(const View& view, const Stage& stage, std::optional<SeatId> own);
  void advance(Elapsed step);
  void paint(Canvas& canvas, const Lens& lens, const Board& board) const;
  void paint_fatal_cell(Canvas& canvas, const Lens& lens, const Board& board) const;

 private:
  struct Ghost {
    std::vector<Rib> ribs;
    Vec facing;
    Dress dress;
    Elapsed age{};
  };
  struct Gulp {
    Meal meal;
    int points = 0;
    Elapsed age{};
  };
  struct Fatality {
    Cell cell;
    Elapsed age{};
  };

  void bury(const Serpent& serpent, Dress dress);

  Particles particles_;
  std::deque<Ghost> ghosts_;
  std::deque<Gulp> gulps_;
  std::optional<Fatality> fatality_;
  int own_score_ = 0;
};

}  // namespace snakepit::client::gui
