#include <gtest/gtest.h>

#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

// A and C are team 1, and B and D team 2.
Game team_position(std::string_view name, Overrides overrides, const std::vector<std::string>& rows) {
  overrides.teams = 2;
  Game game = position(mode(name, overrides), rows);
  for (const SeatId seat : game.seated()) game.snakes[seat].team = seat % 2 + 1;
  game.entrant_count = 2;
  return game;
}

TEST(Teammates, PassThroughEachOtherAndKeepTheirShapes) {
  Game game = team_position("classic", {}, {"...c....", "...c....", "aaAC....", "........", "........"});
  play(game, {Right, Up, Down});
  EXPECT_EQ(body_of(game, 0), (std::vector<Cell>{{3, 2}, {2, 2}, {1, 2}}));
  play(game, {Right, Up, Down});
  EXPECT_EQ(body_of(game, 0), (std::vector<Cell>{{4, 2}, {3, 2}, {2, 2}}));
  EXPECT_EQ(body_of(game, 2), (std::vector<Cell>{{3, 4}, {3, 3}, {3, 2}}));
}

TEST(Teammates, MeetHeadOnUnharmedButNotTheirOwnBodies) {
  Game game = team_position("classic", {}, {"aA.Cc"});
  EXPECT_TRUE(play(game).deaths.empty());
  EXPECT_EQ(play(game, {Left, Up, Left}).death_of('A'), Cause::Self);
}

TEST(Teammates, CollideIfTheHostSaysSoAndEarnNoKill) {
  Game game = team_position("classic", {.teammates_collide = true}, {"..c..", "aAc..", "..C.."});
  EXPECT_EQ(play(game).death_of('A'), Cause::Snake);
  EXPECT_EQ(game.snakes[2].kills, 0);
}

TEST(Teams, KeepThePointsOfPlayersWhoLeaveAndWinOnTheirSum) {
  Game game = team_position("classic", {.first_to = 20}, {"aA*...", "bB....", "cC..*."});
  play(game);
  play_inputs(game, {.leave = SeatSet(0b1)});
  EXPECT_EQ(game.progress.team_scores[0], 10);
  EXPECT_TRUE(play(game).match_over);
  EXPECT_EQ(game.progress.winning_team, 1);
  EXPECT_FALSE(game.progress.winner);
}

TEST(Teams, WinARoundTogetherOnceTheOthersAreOut) {
  Game game = team_position("duel", {}, {"aaA...", "bbB...", "ccC...", "ddD..."});
  EXPECT_FALSE(play(game, {Up, Right, Right, Right}).round_over);
  EXPECT_TRUE(play(game, {Up, Left, Right, Left}).round_over);
  EXPECT_EQ(game.progress.winning_team, 1);
  EXPECT_EQ(game.snakes[0].wins, 1) << "it died, but its team won";
  EXPECT_EQ(game.snakes[1].wins, 0);
}

}  // namespace
}  // namespace snakepit
