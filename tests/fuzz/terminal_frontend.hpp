// The terminal client's drawing, checked for anything that a terminal would obey rather than show.
#pragma once

#include <clocale>

#include "client/terminal/draw_app.hpp"
#include "tests/fuzz/scenario_runner.hpp"
#include "tests/fuzz/target.hpp"

namespace snakepit::client::tui {

inline Frontend terminal_frontend() {
  [[maybe_unused]] static const char* const locale = std::setlocale(LC_CTYPE, "C.UTF-8");
  const auto draw = [camera = Camera{}](const App& app, std::uint32_t size, Time now) mutable {
    Canvas canvas(size == 0 ? 80 : size & 0xff, size == 0 ? 24 : size >> 8 & 0x3f);
    draw_app(canvas, app, camera, {static_cast<Colours>(2 - size % 3), size % 2 == 0}, now);
    for (int y = 0; y < canvas.area().height; ++y) {
      for (int x = 0; x < canvas.area().width; ++x) {
        const wchar_t c = canvas.at(x, y).characters[0];
        require(c == 0 || (c >= L' ' && c < 0x7f) || c >= 0xa0, "the screen has no control character");
      }
    }
  };
  return {.take = [](const App&, const View&, bool, Time) {}, .draw = draw};
}

}  // namespace snakepit::client::tui
