#include "server/tools/commands.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "server/config/map_files.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::server {
namespace {

using nlohmann::json;

std::string stepped(const std::string& lines) {
  std::istringstream in(lines);
  std::ostringstream out;
  try {
    step_positions(in, out);
  } catch (const std::invalid_argument& error) {
    out << error.what();
  }
  return out.str();
}

constexpr std::string_view kPosition =
    R"({"mode":"classic","width":30,"height":20,"food":[[16,10]],"snakes":[{"name":"a","body":[[15,10],[14,10],[13,10]],"move":"right"}]})";
constexpr std::string_view kOutcome =
    R"({"food":[],"snakes":[{"name":"a","alive":true,"body":[[16,10],[15,10],[14,10],[13,10]]}]})"
    "\n";

std::string position_with(const std::string& old_text, const std::string& new_text) {
  return std::string(kPosition).replace(kPosition.find(old_text), old_text.size(), new_text);
}

TEST(StepCommand, PlaysEachLineHoweverTheFileWasSaved) {
  EXPECT_EQ(stepped("\xef\xbb\xbf" + std::string(kPosition) + "  \r\n\r\n" + position_with("right", "Right")),
            std::string(kOutcome) + std::string(kOutcome));
}

TEST(StepCommand, NamesTheLineAndFieldOfAFault) {
  const std::vector<std::array<std::string, 3>> faults{{"classic", "chess", "mode: "},
                                                       {"30", "4", "width: "},
                                                       {"20", "\"20\"", "height: "},
                                                       {"[16,10]", "[30,10]", "food[0][0]: "},
                                                       {"[14,10]", "[12,10]", "snakes[0].body[1]: "},
                                                       {"[13,10]", "[15,10]", "snakes[0].body[2]: "},
                                                       {"right", "east", "snakes[0].move: "},
                                                       {R"("name":"a",)", "", "snakes[0].name: "},
                                                       {"{", "", "not JSON"},
                                                       {"30", "1e999", "holds a number"}};
  for (const auto& [from, to, field] : faults) {
    EXPECT_THAT(stepped(std::string(kPosition) + "\n" + position_with(from, to)),
                testing::StartsWith(std::string(kOutcome) + "line 2: " + field));
  }
}

TEST(StepCommand, NamesAKeyThatItWouldNotPlay) {
  const auto with_key = [](const std::string& field) {
    return stepped(position_with("{", "{" + field + ","));
  };
  EXPECT_EQ(with_key(R"("hazard":[[1,1]])"),
            "line 1: position: has no key 'hazard'. Did you mean 'hazards'?");
  EXPECT_THAT(with_key(R"("ruleset":1)"), testing::HasSubstr("'ruleset'. Its keys are: mode, "));
  EXPECT_EQ(with_key(R"("food":[])"), "line 1: has the key 'food' twice");
  EXPECT_EQ(with_key(R"("items":{"poison":[[1,1]]})"), "line 1: items.poison: is not supported by step");
  EXPECT_EQ(stepped(position_with(R"("move")", R"("Health":1,"move")")),
            "line 1: snakes[0]: has no key 'Health'. Did you mean 'health'?");
}

TEST(StepCommand, PassesOverWhatWatchAdds) {
  EXPECT_EQ(stepped(position_with(R"("snakes":[{)",
                                  R"("tick":4,"origin":0,"items":{"fruit":[[16,10]]},"snakes":[{"seat":0,)")),
            kOutcome);
}

TEST(StepCommand, RefusesAFolder) {
  const Scratch folder;
  std::ifstream positions(folder.path());
  std::ostringstream results;
  EXPECT_THROW(step_positions(positions, results), std::invalid_argument);
}

// The outcomes follow from Battlesnake's standard rules, which duel shares.
TEST(StepCommand, PlaysDuelByBattlesnakesRules) {
  struct Case {
    const char* rule;
    const char* board;
    const char* snakes;
    const char* survivors;  // By name: health and body.
  };
  const std::vector<Case> cases{
      {"a stacked tail stays", R"({})", R"([[[[2,2],[2,2],[2,2]],50,"up"]])",
       R"({"0":[49,[[2,1],[2,2],[2,2]]]})"},
      {"food fills health and doubles the tail", R"({"food":[[3,2]]})",
       R"([[[[2,2],[1,2],[0,2]],1,"right"]])", R"({"0":[100,[[3,2],[2,2],[1,2],[1,2]]]})"},
      {"the last point of health", R"({})", R"([[[[2,2],[1,2],[0,2]],1,"right"]])", R"({})"},
      {"a hazard takes 14 more", R"({"hazards":[[3,2]]})", R"([[[[2,2],[1,2],[0,2]],16,"right"]])",
       R"({"0":[1,[[3,2],[2,2],[1,2]]]})"},
      {"food cancels a hazard", R"({"hazards":[[3,2]],"food":[[3,2]]})",
       R"([[[[2,2],[1,2],[0,2]],2,"right"]])", R"({"0":[100,[[3,2],[2,2],[1,2],[1,2]]]})"},
      {"a tail leaves its cell", R"({})", R"([[[[1,1],[2,1],[2,2],[1,2]],9,"down"]])",
       R"({"0":[8,[[1,2],[1,1],[2,1],[2,2]]]})"},
      {"a doubled tail does not", R"({})", R"([[[[1,1],[2,1],[2,2],[1,2],[1,2]],9,"down"]])", R"({})"},
      {"the longer head wins", R"({})",
       R"([[[[1,2],[0,2],[0,3]],9,"right"],[[[3,2],[4,2],[4,3],[4,4]],9,"left"]])",
       R"({"1":[8,[[2,2],[3,2],[4,2],[4,3]]]})"},
      {"equal heads both die", R"({})", R"([[[[1,2],[0,2],[0,3]],9,"right"],[[[3,2],[4,2],[4,3]],9,"left"]])",
       R"({})"},
      {"a snake that left the board blocks nobody", R"({})",
       R"([[[[1,0],[2,0],[3,0]],9,"up"],[[[2,1],[2,2],[2,3]],9,"up"]])", R"({"1":[8,[[2,0],[2,1],[2,2]]]})"},
  };
  for (const Case& one : cases) {
    json position = json::parse(R"({"mode":"duel","width":5,"height":5,"food":[],"snakes":[]})");
    position.update(json::parse(one.board));
    for (const json& snake : json::parse(one.snakes)) {
      const std::string name = std::to_string(position["snakes"].size());
      position["snakes"].push_back(
          {{"name", name}, {"body", snake[0]}, {"health", snake[1]}, {"move", snake[2]}});
    }
    const json outcome = json::parse(stepped(position.dump()));
    json survivors = json::object();
    for (const json& snake : outcome["snakes"]) {
      if (snake["alive"] == true)
        survivors[snake["name"].get<std::string>()] = {snake["health"], snake["body"]};
    }
    EXPECT_EQ(survivors, json::parse(one.survivors)) << one.rule;
  }
}

SimulationReport simulated(const char* mode, std::uint64_t seed, int snakes, Tick ticks, const char* map = "",
                           bool royale = false, std::uint32_t version = kRulesVersion) {
  Simulation simulation{.ticks = ticks, .rules_version = version};
  simulation.settings.set_mode(mode);
  simulation.settings.set_seed(seed);
  simulation.settings.set_seats(snakes);
  simulation.settings.set_map(map);
  simulation.settings.set_royale(royale);
  return simulate(simulation, built_in_defaults());
}

// CI runs this under g++ Release and clang Debug. If a change to the rules moves these, raise kRulesVersion.
TEST(Simulate, GivesTheSameGameWithEveryCompiler) {
  EXPECT_EQ(simulated("classic", 7, 4, 400).state_hash, 0x9e35622a7858ae68U);
  EXPECT_EQ(simulated("wrap", 7, 4, 400, "random").state_hash, 0xad11a9014a0c0407U);
  EXPECT_EQ(simulated("maze", 7, 4, 400).state_hash, 0xd43c3180e7cca583U);
  EXPECT_EQ(simulated("duel", 7, 4, 400, "", true, 1).state_hash, 0xb2e76c0265681c85U);
  EXPECT_EQ(simulated("duel", 7, 4, 400, "", true).state_hash, 0xff2956019c8d2357U);
  EXPECT_EQ(simulated("naga", 7, 4, 400).state_hash, 0xb4fc3763380a7471U);
  EXPECT_EQ(simulated("endless", 7, 4, 400).state_hash, 0xceb37d20ceaf5671U);
}

// SNAKEPIT_COURSE_SEEDS=1000 runs the whole set.
TEST(Endless, IsClearedForFiveThousandColumnsByAPilotThatSeesOnlyTheWindow) {
  const char* asked = std::getenv("SNAKEPIT_COURSE_SEEDS");
  for (int seed = 0; seed < (asked != nullptr ? std::stoi(asked) : 4); ++seed) {
    const SimulationReport report = simulated("endless", seed, 1, 10'200);
    EXPECT_EQ(report.deaths, 0) << "seed " << seed;
    EXPECT_GE(report.furthest, 5000) << "seed " << seed;
  }
}

TEST(Endless, KeepsItsSnapshotsAndSnakesTheSameSize) {
  const auto bytes_to = [](Tick ticks) {
    return static_cast<double>(simulated("endless", 1, 1, ticks).snapshot_bytes);
  };
  const SimulationReport far = simulated("endless", 1, 1, 8000);
  EXPECT_NEAR((static_cast<double>(far.snapshot_bytes) - bytes_to(6000)) / (bytes_to(3000) - bytes_to(1000)),
              1, 0.1);
  EXPECT_EQ(far.longest, 12);
}

TEST(HostMaps, AreNamedByFileAndABadOneCostsOnlyItself) {
  const Scratch folder;
  folder.write("Yard.TXT", ".....\n.....\n.....\n.....\n.....\n");
  folder.write("broken.txt", "..x..");
  folder.write("pillars.txt", ".....\n.....\n.....\n.....\n.....\n");
  RoomDefaults defaults = built_in_defaults();
  EXPECT_THAT(add_maps(defaults, folder.path()),
              testing::ElementsAre(testing::HasSubstr("broken.txt: line 1, column 3"),
                                   testing::HasSubstr("already")));
  EXPECT_EQ(defaults.maps.at("yard")->board.width, 5);
}

TEST(HostMaps, FollowTheFolderOnAReloadUnlessThatWouldLoseOneInUse) {
  const Scratch folder;
  const std::string open = ".....\n.....\n.....\n.....\n.....\n";
  for (const char* name : {"changed.txt", "spoilt.txt", "gone.txt", "standing.txt"}) folder.write(name, open);
  NamedMaps maps;
  reload_maps(maps, folder.path(), {});
  folder.write("changed.txt", open + open);
  folder.write("spoilt.txt", "..x..");
  folder.write("new.txt", open);
  for (const char* name : {"gone.txt", "standing.txt"}) std::filesystem::remove(folder / name);
  EXPECT_THAT(reload_maps(maps, folder.path(), {"Standing"}),
              testing::ElementsAre(testing::HasSubstr("spoilt.txt: line 1"), "the map spoilt stays as it was",
                                   "the map standing stays as it was"));
  EXPECT_EQ(maps.at("changed")->board.height, 10);
  EXPECT_TRUE(maps.contains("new"));
  EXPECT_FALSE(maps.contains("gone"));
}

}  // namespace
}  // namespace snakepit::server
