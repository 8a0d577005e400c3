#include "client/gui/screens/chat.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kChatPitch = 19;

}  // namespace

float paint_chat(const Painter& painter, Rect area, const Scene& scene, Duration max_age) {
  const TextStyle type{14, kInk, Weight::Regular, Align::Left, area.width - 12};
  float top = area.bottom();
  for (const ChatLine& line : scene.chat) {
    if (line.age >= max_age) break;
    const std::string text = line.name + ": " + line.text;
    const std::vector<std::string_view> rows = painter.wrap(text, type);
    const float height = kChatPitch * static_cast<float>(rows.size());
    if (top - height < area.y) break;
    top -= height;
    const Colour colour =
        line.seat ? blend(style_of(scene.view->room.look_of(*line.seat)).colour, kWhite, 0.3F) : kGold;
    Vec pen{area.x + 6, top + kChatPitch / 2};
    std::size_t name_left = line.name.size() + 1;
    for (const std::string_view row : rows) {
      const std::string_view name = row.substr(0, name_left);
      name_left -= std::min(name_left, row.size() + 1);
      const float indent =
          painter.text(name, pen, {type.size, colour, type.weight, type.align, type.max_width});
      painter.text(row.substr(name.size()), pen + Vec{indent, 0},
                   {type.size, kInk, type.weight, type.align, type.max_width - indent + 2});
      pen.y += kChatPitch;
    }
  }
  return top;
}

void paint_chat_entry(const Painter& painter, const Scene& scene, const Row& draft) {
  const float log = kChatPitch * static_cast<float>(std::min<std::size_t>(
                                     scene.chat.size() + (scene.chat.empty() ? 0 : 1), 10));
  const Rect panel{16, painter.bounds().bottom() - kHintsHeight - 68 - log, 746, 62 + log};
  painter.box(panel, 16, kPanel);
  painter.outline(panel, 16, kMint);
  paint_chat(painter, {panel.x + 12, panel.y + 8, panel.width - 24, log}, scene, Duration::max());
  painter.text(draft.cells.front(), {panel.x + 18, panel.bottom() - 29}, {18, kMint, Weight::Bold});
  painter.field({panel.x + 64, panel.bottom() - 46, panel.width - 78, 34}, draft.cells.back(), true);
}

}  // namespace snakepit::client::gui
