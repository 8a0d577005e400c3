#include "client/terminal/draw_invite.hpp"

#include "common/base/qr_code.hpp"

namespace snakepit::client::tui {

Rect draw_link(Canvas& canvas, const std::string& link, Rect space) {
  const std::vector<std::string> lines = wrapped(link, space.width);
  space.height -= static_cast<int>(lines.size());
  int y = space.bottom();
  for (const std::string& line : lines) {
    canvas.fill({space.x, y, space.width, 1}, " ", {});
    canvas.write_centred(space, y++, line, {kGold, kPaper, true});
  }
  return space;
}

Rect qr_code_size(const std::string& link, Theme theme) {
  const std::vector<std::string> lines =
      theme.unicode && !link.empty() ? qr_code_lines(link) : std::vector<std::string>{};
  return lines.empty() ? Rect{} : Rect{0, 0, shown_width(lines.front()), static_cast<int>(lines.size())};
}

std::optional<Rect> draw_qr_code(Canvas& canvas, const std::string& link, Rect space, int spare_columns,
                                 Theme theme) {
  constexpr Colour kBlack = 16;
  const std::vector<std::string> lines =
      theme.unicode && !link.empty() ? qr_code_lines(link) : std::vector<std::string>{};
  if (lines.empty() || std::ssize(lines) > space.height) return std::nullopt;
  const int width = shown_width(lines.front());
  if (width + spare_columns > space.width) return std::nullopt;
  const int x = space.x + std::max(space.width - width - 2 * spare_columns, 0) / 2;
  const int top = space.y + (space.height - static_cast<int>(lines.size())) / 2;
  int y = top;
  for (const std::string& line : lines) canvas.write(x, y++, line, {kWhite, kBlack});
  return Rect{x + width, top, std::min(space.right() - x - width, 2 * spare_columns), y - top};
}

}  // namespace snakepit::client::tui
