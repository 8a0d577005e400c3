#include "client/gui/motion/camera.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Elapsed kPan = std::chrono::milliseconds(180);

// The nearest centre from which a view this wide stays between the board's edges.
float clamped_centre(float centre, float view, float start, float extent) {
  const float slack = std::max(0.F, (extent - view) / 2);
  return std::clamp(centre, start + extent / 2 - slack, start + extent / 2 + slack);
}

}  // namespace

Viewport Camera::aim(Rect board, Rect space, Zoom zoom, std::optional<Vec> focus, Elapsed step) {
  const float fitting = std::floor(std::min(space.width / board.width, space.height / board.height));
  const float cell =
      std::max(1.F, std::floor(fitting < zoom.smallest ? zoom.following : std::min(fitting, zoom.largest)));
  const Vec size{std::floor(std::clamp(space.width, 0.F, board.width * cell)),
                 std::floor(std::clamp(space.height, 0.F, board.height * cell))};
  // Whole pixels keep the edges of cells sharp.
  const Rect frame{std::round(space.centre().x - size.x / 2), std::round(space.centre().y - size.y / 2),
                   size.x, size.y};

  const auto inside = [&](Vec centre) {
    return Vec{clamped_centre(centre.x, size.x / cell, board.x, board.width),
               clamped_centre(centre.y, size.y / cell, board.y, board.height)};
  };
  if (focus)
    centre_ = centre_ ? *centre_ + (inside(*focus) - *centre_) * smoothing_factor(step, kPan) : *focus;
  const Vec centre = inside(centre_.value_or(board.centre()));
  if (centre_) centre_ = centre;
  const Vec corner = frame.centre() - (centre + Vec{0.5F, 0.5F}) * cell;
  return {frame, Vec{std::round(corner.x), std::round(corner.y)} + Vec{cell, cell} * 0.5F, cell};
}

}  // namespace snakepit::client::gui
