// Short effects: particles, a fading dead snake, floating points, and the mark where you died.
#pragma once

#include <deque>

#include "client/gui/motion/board_animation.hpp"
#include "client/gui/motion/particles.hpp"
#include "client/gui/paint/snake.hpp"

namespace snakepit::client::gui {

class Effects {
 public:
  // Call before BoardAnimation::on_snapshot(), which removes the snakes that died.
  void on_snapshot(const View& view, const BoardAnimation& animation, std::optional<SeatId> own);
  void advance(Elapsed step);
  void paint(Canvas& canvas, const Viewport& viewport, const Board& board) const;
  void paint_fatal_cell(Canvas& canvas, const Viewport& viewport, const Board& board) const;

 private:
  struct DeadSnake {
    std::vector<Section> sections;
    Vec facing;
    SnakeStyle style;
    Elapsed age{};
  };
  struct MealEffect {
    Meal meal;
    int points = 0;
    Elapsed age{};
  };
  struct DeathMark {
    Cell cell;
    Elapsed age{};
  };

  void add_dead_snake(const SnakeAnimation& animated, SnakeStyle style);

  Particles particles_;
  std::deque<DeadSnake> dead_snakes_;
  std::deque<MealEffect> meals_;
  std::optional<DeathMark> death_mark_;
  int own_score_ = 0;
};

}  // namespace snakepit::client::gui
