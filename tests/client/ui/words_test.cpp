// Runs tests/client/cases/words.txt, as the browser does.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <sstream>

#include "client/ui/results_table.hpp"
#include "client/ui/scene_text.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client {
namespace {

// The fields after `kind` of each line that starts with it.
std::vector<std::vector<std::string>> word_cases(const std::string& kind) {
  std::vector<std::vector<std::string>> cases;
  std::istringstream file(contents_of(SNAKEPIT_SOURCE_DIR "/tests/client/cases/words.txt"));
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(kind + " | ")) continue;
    std::vector<std::string>& fields = cases.emplace_back();
    for (std::size_t at = kind.size(); at != std::string::npos;) {
      const std::size_t start = at + 3;
      at = line.find(" | ", start);
      fields.push_back(line.substr(start, at - start));
    }
  }
  EXPECT_FALSE(cases.empty());
  return cases;
}

TEST(SharedWords, Colours) {
  std::vector<std::vector<std::string>> colours;
  colours.reserve(kSnakeColours.size());
  for (const SnakeColour& colour : kSnakeColours)
    colours.push_back(
        {std::to_string(colours.size()), std::string(colour.name), fmt::format("#{:06x}", colour.rgb)});
  EXPECT_EQ(colours, word_cases("colour"));
}

TEST(SharedWords, Patterns) {
  for (const auto& fields : word_cases("pattern"))
    EXPECT_EQ(kSnakePatterns.at(std::stoul(fields[0])), fields[1]);
}

TEST(SharedWords, Teams) {
  for (const auto& fields : word_cases("team"))
    EXPECT_EQ(kTeamNames.at(std::stoul(fields[0]) - 1), fields[1]);
}

TEST(SharedWords, DeathLines) {
  for (const auto& fields : word_cases("death")) {
    const Death death{.cause = static_cast<Cause>(std::stoi(fields[0])),
                      .ground = static_cast<Ground>(std::stoi(fields[1]))};
    EXPECT_EQ(death_line(death, "Ada", "Bo"), fields[2]);
  }
}

TEST(SharedWords, NamesInTheResultsCsv) {
  for (const auto& fields : word_cases("csv")) {
    pb::Results results;
    results.set_mode("naga");
    pb::PlayerResult& player = *results.add_players();
    player.set_place(1);
    player.set_name(fields[0]);
    player.set_team(2);
    player.set_score(30);
    player.set_best(20);
    player.set_kills(4);
    player.set_cause(pb::CAUSE_HEAD);
    player.set_killer(fields[0]);
    EXPECT_EQ(results_csv(results),
              "\xEF\xBB\xBFplace,name,team,mode,score,best,kills,last_death,killer,cup_points,cup_place\r\n" +
                  fmt::format("1,{0},Orange,naga,30,20,4,head,{0},,\r\n", fields[1]));
  }
}

std::uint32_t number_of(const std::string& text) { return static_cast<std::uint32_t>(std::stoul(text)); }

pb::Results shared_cup() {
  pb::Results results;
  results.set_mode("duel");
  results.set_cup_game(2);
  results.set_cup_games(3);
  for (const char* mode : {"classic", "duel", "naga"}) results.add_cup_modes(mode);
  for (const auto& fields : word_cases("cup_player")) {
    pb::PlayerResult& player = *results.add_players();
    player.set_name(fields[0]);
    player.set_player(number_of(fields[1]));
    player.set_place(number_of(fields[2]));
    player.set_score(number_of(fields[3]));
    player.set_best(number_of(fields[4]));
    player.set_kills(number_of(fields[5]));
  }
  for (const auto& fields : word_cases("cup_standing")) {
    pb::CupStanding& standing = *results.add_cup_standings();
    standing.set_name(fields[0]);
    standing.set_player(number_of(fields[1]));
    standing.set_place(number_of(fields[2]));
    standing.set_points(number_of(fields[3]));
    std::istringstream games(fields[4]);
    std::array<std::uint32_t, 4> parts{};
    for (char colon = 0; games >> parts[0] >> colon >> parts[1] >> colon >> parts[2] >> colon >> parts[3];) {
      pb::CupGame& game = *standing.add_games();
      game.set_game(parts[0]);
      game.set_place(parts[1]);
      game.set_score(parts[2]);
      game.set_points(parts[3]);
    }
  }
  return results;
}

TEST(SharedWords, ACupsCsvHasEveryStandingAndEveryGame) {
  std::string file = "\xEF\xBB\xBF";
  for (const auto& fields : word_cases("cup_csv")) file += fields[0] + "\r\n";
  EXPECT_EQ(results_csv(shared_cup()), file);
}

TEST(CupResults, StandingsShowBetweenGames) {
  const Menu menu = results_menu(shared_cup(), {});
  EXPECT_TRUE(menu.podium.empty());
  EXPECT_EQ(menu.rows.at(1).cells, (std::vector<std::string>{"1", "Ada", "4", "absent"}));
  EXPECT_EQ(menu.rows.at(2).cells, (std::vector<std::string>{"2", "Bo", "3", "1st +2", "3", "9", "2", "-"}));
}

TEST(CupResults, ALeaderWhoMissedTheLastGameHeadsThePodium) {
  pb::Results results = shared_cup();
  results.set_cup_games(2);
  EXPECT_EQ(results_menu(results, {}).podium.at(0).name, "Ada");
}

}  // namespace
}  // namespace snakepit::client
