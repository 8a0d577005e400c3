// Whatever a server sends or a replay holds, the graphical client makes its frames and chooses its sounds.
#include "client/gui/screens/display.hpp"
#include "client/gui/sound/sound.hpp"
#include "common/protocol/framing.hpp"
#include "tests/fuzz/scenario_runner.hpp"
#include "tests/fuzz/target.hpp"

// Fontconfig keeps its pointers as offsets, which a leak check cannot follow.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig"; }

namespace snakepit {

using namespace client;
using namespace client::gui;

void fuzz_one(std::string_view input) {
  fuzz::Scenario scenario;
  if (!parse(input, scenario)) return;
  static Fonts fonts;
  static Canvas canvas(fonts);
  Display display;
  const auto take = [&](const App& app, const View& view, bool follows, Time now) {
    display.on_snapshot(app, view, follows, now);
    if (follows) cues_of(view, own_seat(app), SnakeState::Alive);
  };
  const auto draw = [&](const App& app, std::uint32_t size, Time now) {
    const auto side = [](std::uint32_t byte) { return static_cast<float>(320 + 10 * (byte & 0xff)); };
    canvas.begin(size == 0 ? Vec{1280, 720} : Vec{side(size), side(size >> 8)}, kBackground);
    display.paint(canvas, app, {size % 2 == 0 ? Look::Smooth : Look::Classic}, now);
  };
  (scenario.has_header() ? play_as_replay : play_live)(scenario, {take, draw});
}

}  // namespace snakepit
