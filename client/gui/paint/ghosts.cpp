#include "client/gui/paint/ghosts.hpp"

#include <fmt/format.h>

#include "client/gui/paint/palette.hpp"

namespace snakepit::client::gui {

void paint_ghosts(Canvas& canvas, const Viewport& viewport, std::span<const Ghost> ghosts, double ticks_left,
                  float scale) {
  constexpr std::array<Colour, 3> kColours{{{150, 210, 255}, kGold, kCharm}};
  for (std::size_t index = 0; index < ghosts.size(); ++index) {
    const Ghost& ghost = ghosts[index];
    const std::vector<Ghost::Point> body = ghost.body(ticks_left);
    if (body.empty()) continue;
    const Colour colour = kColours[index % kColours.size()];
    const float opacity = ghost.has_ended(ticks_left) ? 0.2F : 0.5F;
    for (std::size_t i = 0; i < body.size(); ++i) {
      const float taper = 1 - 0.45F * static_cast<float>(i) / static_cast<float>(body.size());
      canvas.disc(viewport.pixel({body[i].x, body[i].y}), 0.44F * taper * viewport.cell,
                  colour.faded(opacity * taper));
    }
    const Vec head = viewport.pixel({body.front().x, body.front().y});
    for (const float side : {-0.17F, 0.17F})
      canvas.disc(head + Vec{0.1F, side} * viewport.cell, 0.09F * viewport.cell, kWhite.faded(2 * opacity));
    // Each label has a row of its own, since all ghosts start on one cell.
    constexpr std::array<float, 3> kRows{1.1F, 1.8F, 2.5F};
    canvas.text(fmt::format("{} {}", ghost.name, ghost.score),
                head + Vec{0, kRows[index % kRows.size()] * viewport.cell},
                {13 * scale, colour.faded(0.85F), Weight::Bold, Align::Centre});
  }
}

}  // namespace snakepit::client::gui
