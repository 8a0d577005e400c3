// A load test's scenario file is refused with one printable line, or gives a test that can be planned.
#include "client/load/scenario.hpp"
#include "tests/fuzz/text_file.hpp"

namespace snakepit {

void fuzz_one(std::string_view input) {
  using namespace client::load;
  read_as_file(input, [](const std::filesystem::path& file) {
    const Scenario scenario = read_scenario(file);
    require(length_of(scenario) > Duration::zero(), "a test takes time");
    require(most_players(scenario) <= kMaxConnections, "a test is within the limit on connections");
    require(style_of(scenario.mix, scenario.players) < scenario.mix.size(), "every player has a style");
  });
}

}  // namespace snakepit
