// Whatever a replay file holds, it is refused in one line, or played, sought and drawn.
#include "common/protocol/framing.hpp"
#include "tests/fuzz/terminal_frontend.hpp"

namespace snakepit {

using namespace client;
using namespace client::tui;

void fuzz_one(std::string_view input) {
  if (fuzz::Scenario scenario; parse(input, scenario)) play_as_replay(scenario, terminal_frontend());
}

}  // namespace snakepit
