#include "client/gui/screens/invite.hpp"

#include "common/base/qr_code.hpp"

namespace snakepit::client::gui {

void paint_invite(const Painter& painter, const std::string& link, Vec centre, float width) {
  constexpr float kCodeSide = 230;
  constexpr int kQuietZone = 4;
  const Rect space = around(centre, {width, kInviteSize.y});
  const std::vector<std::vector<bool>> rows = qr_code(link);
  const int modules = static_cast<int>(rows.size());
  // Whole pixels keep every module the same size.
  const auto with_margin = static_cast<float>(modules + 2 * kQuietZone);
  const float module = std::max(1.F, std::floor(kCodeSide * painter.scale() / with_margin));
  const Vec middle = painter.pixel({centre.x, space.y + kCodeSide / 2});
  const float side = module * with_margin;
  const Vec corner{std::round(middle.x - side / 2), std::round(middle.y - side / 2)};
  painter.canvas().box({corner.x, corner.y, side, side}, module, kWhite);
  for (int i = 0; i < modules * modules; ++i) {
    const Vec at = corner + vec(Cell{i % modules + kQuietZone, i / modules + kQuietZone}) * module;
    if (rows[i / modules][i % modules]) painter.canvas().fill({at.x, at.y, module, module}, kBlack);
  }
  TextStyle style{17, kGold, Weight::Bold, Align::Centre};
  style.size = std::clamp(std::floor(style.size * (space.width - 36) / painter.width_of(link, style)), 11.F,
                          style.size);
  const bool fits = painter.width_of(link, style) <= space.width - 20;
  const std::size_t first = fits ? link.size() : link.size() / 2;
  style.max_width = space.width - 20;
  painter.text(link.substr(0, first), {centre.x, space.y + kCodeSide + 16}, style);
  painter.text(link.substr(first), {centre.x, space.y + kCodeSide + 32}, style);
}

}  // namespace snakepit::client::gui
