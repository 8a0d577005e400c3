#include "client/gui/screens/help.hpp"

#include "client/gui/paint/tiles.hpp"
#include "client/gui/screens/decorations.hpp"
#include "client/ui/legend.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kHelpPitch = 28;
constexpr TextStyle kHelpHeading{20, kMint, Weight::Bold};

void paint_keys(const Painter& painter, Vec pen, std::vector<KeyHint> keys) {
  keys.insert(keys.end(),
              {{"c or F2", "smooth or classic look"}, {"m or F3", "mute"}, {"f or F11", "full screen"}});
  painter.text("Keys", pen, kHelpHeading);
  for (const KeyHint& hint : keys) {
    pen.y += kHelpPitch;
    painter.keycap(hint.keys, pen);
    painter.text(hint.action, pen + Vec{104, 0}, {16, kInk});
  }
  painter.text("Gamepad: pad or stick turns, A goes on, B goes back.", pen + Vec{0, kHelpPitch},
               {14, kDimInk});
}

void paint_legend(const Painter& painter, Vec pen) {
  painter.text("On the board", pen, kHelpHeading);
  // Returns where its picture goes.
  const auto entry = [&](std::string_view name, std::string_view meaning) {
    pen.y += kHelpPitch;
    painter.text(name, pen + Vec{48, 0}, {16, kInk, Weight::Bold});
    painter.text(meaning, pen + Vec{134, 0}, {16, kDimInk});
    return painter.pixels(around(pen + Vec{18, 0}, {24, 24}));
  };
  entry("you", "the snake with the white rim");
  paint_swatch(painter, pen + Vec{28, 0}, style_of({}), true);
  for (const Item item : legend_kinds<Item>()) {
    const Rect cell = entry(name_of(item), legend_of(item));
    paint_item(painter.canvas(), item, cell.centre(), 1.1F * cell.width, painter.seconds());
  }
  for (const Ground ground : legend_kinds<Ground>())
    paint_ground_sample(painter.canvas(), ground, entry(name_of(ground), legend_of(ground)));
}

}  // namespace

void paint_help(const Painter& painter, std::vector<KeyHint> keys) {
  const Rect panel = around(painter.bounds().centre() - Vec{0, kHintsHeight / 2}, {880, 620});
  painter.panel(panel);
  painter.text("How to play", {panel.centre().x, panel.y + 36}, {26, kInk, Weight::Bold, Align::Centre});
  paint_keys(painter, {panel.x + 44, panel.y + 92}, std::move(keys));
  paint_legend(painter, {panel.centre().x + 30, panel.y + 92});
}

}  // namespace snakepit::client::gui
