// Every screen that is a list of rows.
#pragma once

#include "client/gui/screens/painter.hpp"

namespace snakepit::client::gui {

// What a click there does: it selects the row, then presses the key.
struct Hotspot {
  Rect pixels;
  std::optional<std::size_t> row;
  std::optional<Key> key;
};

class Menus {
 public:
  // At the start of each frame.
  void begin() { hotspots_.clear(); }
  // The logo and the choices on the left, and the server's rooms on the right.
  void paint_title(const Painter& painter, const Menu& menu);
  // One panel in the middle, under the logo if asked.
  void paint(const Painter& painter, const Menu& menu, bool logo);
  // The Enter and Esc hints can be clicked.
  void paint_hints(const Painter& painter, std::span<const KeyHint> hints);

  // In the frame last painted.
  const Hotspot* under(Vec pixel) const;

 private:
  void paint_rows(const Painter& painter, Rect area, const Menu& menu, std::size_t first, std::size_t end,
                  float pitch);
  void paint_control(const Painter& painter, Rect area, const Row& row, std::size_t index, bool selected);

  std::vector<Hotspot> hotspots_;  // Later ones are on top.
  std::size_t scrolled_ = 0;       // Rows.
};

}  // namespace snakepit::client::gui
