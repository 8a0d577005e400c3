#include "client/load/scenario.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace snakepit::client::load {
namespace {

std::string scenario_refusal(std::string_view text) {
  const Scratch folder;
  try {
    read_scenario(folder.write("s.toml", text));
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "accepted";
}

TEST(LoadScenario, ReadsTheExamples) {
  const std::filesystem::path examples = SNAKEPIT_SOURCE_DIR "/client/load/examples";
  const Scenario rush = read_scenario(examples / "rush_hour.toml");
  EXPECT_EQ(rush.players, 200);
  EXPECT_EQ(rush.slow_readers, 10);
  EXPECT_EQ(most_players(rush), 2500);
  EXPECT_EQ(length_of(rush), Seconds(45));
  EXPECT_EQ(rush.mix.at(1).strategy, Strategy::Greedy);
  EXPECT_TRUE(exists(rush.mix.at(2).script));
  EXPECT_EQ(rush.thresholds.at({"tick_late_ms.p99", Bound::AtMost}), 50);
  const Scenario soak = read_scenario(examples / "soak.toml");
  EXPECT_EQ(length_of(soak), Seconds(600));
  EXPECT_EQ(soak.churn_per_second, 40);
}

TEST(LoadScenario, ReadsAFileAsWindowsSavesIt) {
  const Scratch folder;
  const Scenario scenario = read_scenario(folder.write(
      "s.toml",
      "\xEF\xBB\xBFroom_size = 4 \r\nwarm_up_seconds = 2\r\n\r\n[room]\r\ntick_ms = 20\r\nwrap = "
      "true\r\n[[stage]]\r\nkind = \"Hold\"\r\n"
      "seconds = 1.5"));
  const pb::RoomSettings room = room_settings(scenario);
  EXPECT_EQ(length_of(scenario), Millis(1500));
  EXPECT_EQ(scenario.warm_up, Seconds(2));
  EXPECT_EQ(room.seats(), 4U);
  EXPECT_EQ(room.tick_ms(), 20U);
  EXPECT_TRUE(room.wrap());
  EXPECT_TRUE(room.has_house_bots() && room.house_bots() == 0);
}

TEST(LoadScenario, NamesTheLineAndCauseOfAMistake) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\nplayer = 3", "s.toml:2: player means nothing here. Use one of: churn_per_second"},
      {"players = \"3\"", "s.toml:1: players must be a whole number from 0"},
      {"players = 2.5", "players must be a whole number"},
      {"players = true", "players must be a whole number"},
      {"players = 4294967297", "players must be a whole number"},
      {"room_size = 65", "from 1 to 64"},
      {"churn_per_second = nan", "churn_per_second must be a number"},
      {"# nothing", "the scenario is empty"},
      {"players = ", "s.toml:1: "},
      {"[stage]\nkind = \"hold\"", "each written [[stage]]"},
      {"[[stage]]\nkind = \"walk\"", "s.toml:2: kind must be one of: ramp, hold, spike"},
      {"[[stage]]\nkind = \"hold\"", "needs a kind and seconds"},
      {"[[stage]]\nkind = \"ramp\"\nseconds = 1", "needs players"},
      {"[[mix]]\nweight = 2", "either a strategy or a script"},
      {"[room]\nwidth = 2", "s.toml:2: width must be a whole number from 5 to 256"},
      {"[thresholds]\ntick_late_ms.p98 = 1", "s.toml:2: there is no figure called tick_late_ms.p98"},
      {"[thresholds]\ndesyncs = \"0\"", "must be a number"},
      {"\"\\u001b[2J\" = 1", "?[2J means nothing"},
      {std::string("p\0l\0", 4), "Save it as UTF-8"},
      {std::string(70'000, '#'), "over 64 KiB"},
      {"\n[room]\nmode = \"dual\"",
       "s.toml:3: mode must be one of: classic, wrap, maze, duel, naga, endless, constrictor. Did you mean "
       "'duel'?"},
      {"room_sise = 2", "Did you mean 'room_size'?"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(scenario_refusal(text), testing::HasSubstr(cause));
}

TEST(LoadScenario, ARampStaysAndASpikeGoesBack) {
  const Stage ramp{Stage::Kind::Ramp, Seconds(10), 20};
  const Stage spike{Stage::Kind::Spike, Seconds(10), 500};
  EXPECT_EQ(players_during(ramp, 100, Seconds(5)), 60);
  EXPECT_EQ(players_during(ramp, 100, Seconds(11)), 20);
  EXPECT_EQ(players_after(ramp, 100), 20);
  EXPECT_EQ(players_during(spike, 100, Seconds(0)), 500);
  EXPECT_EQ(players_after(spike, 100), 100);
  EXPECT_EQ(players_during(Stage{}, 100, Seconds(5)), 100);
}

TEST(LoadScenario, MixesInProportion) {
  const std::vector<Style> mix{{.weight = 70}, {.weight = 25}, {.weight = 5}};
  std::array<int, 3> counts{};
  for (int player = 0; player < 300; ++player) ++counts.at(style_of(mix, player));
  EXPECT_EQ(counts, (std::array{210, 75, 15}));
}

}  // namespace
}  // namespace snakepit::client::load
