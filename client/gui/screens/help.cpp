#include "client/gui/screens/help.hpp"

#include "client/gui/paint/things.hpp"
#include "client/gui/screens/ornaments.hpp"
#include "client/ui/legend.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kHelpPitch = 33;
constexpr Type kHelpHeading{20, kMint, Weight::Bold};

void paint_keys(const Sheet& sheet, Vec pen, bool replay) {
  std::vector<KeyHint> keys = replay ? replay_keys() : game_keys();
  keys.insert(keys.end(),
              {{"c or F2", "smooth or classic look"}, {"m or F3", "mute"}, {"f or F11", "full screen"}});
  sheet.text("Keys", pen, kHelpHeading);
  for (const KeyHint& hint : keys) {
    pen.y += kHelpPitch;
    sheet.keycap(hint.keys, pen);
    sheet.text(hint.action, pen + Vec{104, 0}, {16, kInk});
  }
  sheet.text("Gamepad: pad or stick turns, A goes on, B goes back.", pen + Vec{0, kHelpPitch}, {14, kDimInk});
}

void paint_legend(const Sheet& sheet, Vec pen) {
  sheet.text("On the board", pen, kHelpHeading);
  // Returns where its picture goes.
  const auto entry = [&](std::string_view name, std::string_view meaning) {
    pen.y += kHelpPitch;
    sheet.text(name, pen + Vec{48, 0}, {16, kInk, Weight::Bold});
    sheet.text(meaning, pen + Vec{134, 0}, {16, kDimInk});
    return sheet.pixels(around(pen + Vec{18, 0}, {26, 26}));
  };
  entry("you", "the snake with the white rim");
  paint_swatch(sheet, pen + Vec{28, 0}, dress_of(0), true);
  for (const Item item : legend_kinds<Item>()) {
    const Rect cell = entry(name_of(item), legend_of(item));
    paint_item(sheet.canvas(), item, cell.centre(), 1.1F * cell.width, sheet.seconds());
  }
  for (const Ground ground : legend_kinds<Ground>())
    paint_ground_sample(sheet.canvas(), ground, entry(name_of(ground), legend_of(ground)));
}

}  // namespace

void paint_help(const Sheet& sheet, bool replay) {
  const Rect panel = around(sheet.bounds().centre() - Vec{0, kHintsHeight / 2}, {880, 560});
  sheet.panel(panel);
  sheet.text("How to play", {panel.centre().x, panel.y + 36}, {26, kInk, Weight::Bold, Align::Centre});
  paint_keys(sheet, {panel.x + 44, panel.y + 92}, replay);
  paint_legend(sheet, {panel.centre().x + 30, panel.y + 92});
}

}  // namespace snakepit::client::gui
