#include <gtest/gtest.h>

#include <map>
#include <set>

#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

TEST(Starts, OfTheFirstSnakeAreTheModes) {
  EXPECT_EQ(body_of(joined(mode("classic"), 3), 0), (std::vector<Cell>{{15, 10}, {14, 10}, {13, 10}}));
  const Game wrap = joined(mode("wrap"), 1);
  EXPECT_EQ(body_of(wrap, 0), (std::vector<Cell>{{13, 8}, {14, 8}, {15, 8}}));
  EXPECT_EQ(wrap.snakes[0].heading, Up);
  const Game duel = joined(mode("duel"), 2);
  EXPECT_EQ(duel.snakes[0].cells, 1);
  EXPECT_EQ(duel.snakes[0].length(), 3);
  EXPECT_EQ(joined(mode("maze"), 1).snakes[0].length(), 5);
}

TEST(Starts, HaveFiveCellsAheadAndNoHeadWithinFourMoves) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const Game game = joined(mode("classic"), 8, seed);
    ASSERT_EQ(game.placed().size(), 8);
    for (const SeatId seat : game.placed()) {
      // A later snake may lie across an earlier one's way, but no closer than its head may be.
      EXPECT_GE(clear_run(game, game.snakes[seat].head, game.snakes[seat].heading, 5), seat == 7 ? 5 : 4);
      for (const SeatId other : game.placed() - first_seats(seat + 1)) {
        EXPECT_GT(game.board.distance(game.snakes[seat].head, game.snakes[other].head), 4);
      }
    }
  }
}

TEST(Starts, StandStillAndSolidThroughTheCountdown) {
  Game game = joined(mode("classic"), 1);
  for (int i = 0; i < 16; ++i) {
    EXPECT_EQ(game.snakes[0].state, SnakeState::Starting);
    play(game);
  }
  EXPECT_EQ(game.snakes[0].head, (Cell{15, 10}));
  play(game);
  EXPECT_EQ(game.snakes[0].head, (Cell{16, 10}));
}

TEST(Starts, WaitWhenThereIsNoRoom) {
  Game game = joined(mode("classic", {.width = 5, .height = 5, .seats = 64}), 64);
  for (int i = 0; i < 11; ++i) play(game);
  EXPECT_GT(game.placed().size(), 3);
  EXPECT_EQ(game.placed().size() + game.seats(SnakeState::Waiting).size(), 64);
}

TEST(Food, IsOneForEveryTwoSnakes) {
  EXPECT_EQ(joined(mode("classic"), 1).fruit, 1);
  EXPECT_EQ(joined(mode("classic"), 8).fruit, 4);
  EXPECT_EQ(joined(mode("classic", {.food = 9}), 2).fruit, 9);
}

TEST(Food, FallsEvenlyAndNeverInASealedPocket) {
  std::string text = "#######\n#...#.#\n#...###\n";
  for (int row = 0; row < 40; ++row) text += "#######\n";  // So that blind draws often miss.
  const Rules rules = mode("maze", {.map = std::make_shared<Map>(read_map(text))});
  std::map<int, int> counts;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Game game = new_game(rules, seed);
    const Played played = play(game);
    ASSERT_EQ(played.items.size(), 1);
    ASSERT_LT(played.items.begin()->x, 4);
    ++counts[played.items.begin()->y * 7 + played.items.begin()->x];
  }
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& cell : counts) EXPECT_NEAR(cell.second, 100, 35);
}

TEST(Rounds, StartSymmetricallyAndAreDealtBySeed) {
  for (const bool arena : {false, true}) {
    for (const int snakes : {2, 4, 8}) {
      std::set<int> firsts;
      for (std::uint64_t seed = 0; seed < 12; ++seed) {
        // On an open board, later versions start as Battlesnake does.
        const Game game = joined(
            rules_for(mode_named("duel"), {.version = arena ? kRulesVersion : 1, .random_map = arena}, seed),
            snakes, seed);
        ASSERT_EQ(game.placed().size(), snakes);
        for (const SeatId seat : game.placed()) {
          const Cell head = game.snakes[seat].head;
          EXPECT_NE((game.tiles[{game.board.width - 1 - head.x, game.board.height - 1 - head.y}].snake),
                    Tile::kNoSnake);
        }
        firsts.insert(game.snakes[0].head.y * 100 + game.snakes[0].head.x);
      }
      EXPECT_GT(firsts.size(), 1U);
    }
  }
}

TEST(Rounds, GrowTheDuelBoardAboveFourSnakes) {
  EXPECT_EQ(joined(mode("duel"), 4).board.width, 11);
  EXPECT_EQ(joined(mode("duel"), 5).board.width, 19);
  EXPECT_EQ(joined(mode("duel", {.width = 7}), 5).board.width, 7);
}

TEST(Rounds, GoToTheLastAliveAndThenStartAgain) {
  auto game = position(mode("duel"), {"aA#..", "bB..."});
  game.progress.round = 1;
  EXPECT_EQ(play(game).round_winner, 1);
  EXPECT_EQ(game.snakes[1].wins, 1);
  while (game.progress.phase == Phase::RoundOver) play(game);
  EXPECT_EQ(game.progress.round, 2);
  EXPECT_EQ(game.seats(SnakeState::Starting).size(), 2);
}

TEST(Rounds, AreDrawnWhenTheLastDieTogetherOrTheSurvivorIsAway) {
  auto together = position(mode("duel"), {"aA.Bb"});
  const Played both = play(together);
  EXPECT_TRUE(both.round_over && !both.round_winner);
  auto absent = position(mode("duel"), {"aA#..", "bB..."});
  const Played one = play_inputs(absent, {.away = SeatSet(2)});
  EXPECT_TRUE(one.round_over && !one.round_winner);
}

TEST(Rounds, DoNotKeepAnOpponentWaitingForALoneSnake) {
  Game game = joined(mode("duel"), 1);
  while (game.progress.phase != Phase::Playing) play(game);
  play_inputs(game, {.join = SeatSet(2)});
  play(game);
  EXPECT_EQ(game.seats(SnakeState::Starting).size(), 2);
}

TEST(Matches, EndAtTheTargetAndStartAfresh) {
  auto game = position(mode("classic", {.first_to = 10}), {"aA*..", "bB..."});
  EXPECT_TRUE(play(game).match_over);
  EXPECT_EQ(game.progress.winner, 0);
  while (game.progress.phase == Phase::MatchOver) play(game);
  EXPECT_EQ(game.snakes[0].total, 0);
  EXPECT_FALSE(game.placed().empty());
}

TEST(Matches, EndOnTimeInEveryMode) {
  for (const Mode& each : modes()) {
    Game game = joined(rules_for(each, {.match_seconds = 3}, 1), 2);
    while (game.progress.phase != Phase::MatchOver && game.tick < 100) play(game);
    EXPECT_EQ(game.tick, 1U + 16 + 20) << each.name;
  }
}

TEST(Royale, TakesOneEdgeEveryTwentyFiveTicks) {
  Game game = joined(mode("duel", {.royale = true}), 1);
  game.rules.max_length = 3;
  while (game.progress.phase != Phase::Playing) play(game);
  for (int tick = 1; tick < 25; ++tick) ASSERT_TRUE(circle(game).grounds.empty());
  EXPECT_EQ(circle(game).grounds.size(), 11);
}

TEST(Overrides, PastTheLimitsAreRefused) {
  for (const Overrides& bad :
       {Overrides{.width = 4}, {.height = 257}, {.seats = 65}, {.tick_ms = 9}, {.royale = true}}) {
    EXPECT_THROW(mode("classic", bad), std::invalid_argument);
  }
  EXPECT_THROW(mode("endless", {.wrap = true}), std::invalid_argument);
  EXPECT_THROW(mode("nibbles"), std::invalid_argument);
}

TEST(Rounds, OnTheCourseAreNotWonOnAPilotsDistance) {
  Game game = joined(mode("endless"), 2);
  while (game.progress.phase != Phase::Playing) play(game);
  for (int tick = 0; tick < 4; ++tick) play_inputs(game, {.away = SeatSet(1)});
  const auto outwards = [&](SeatId seat) { return game.snakes[seat].head.y < 10 ? Up : Down; };
  play(game, {Right, outwards(1)});
  while (game.progress.phase == Phase::Playing) play(game, {outwards(0), outwards(1)});
  EXPECT_GT(game.snakes[0].distance, game.snakes[1].distance);
  EXPECT_EQ(game.progress.winner, 1);
}

TEST(Food, OnAHugeMapOfWallsComesOverSeveralTicks) {
  std::string text = std::string(256, '.') + "\n";
  for (int row = 1; row < 256; ++row) text += std::string(256, '#') + "\n";
  Game game = new_game(mode("maze", {.food = 10, .map = std::make_shared<Map>(read_map(text))}), 1);
  play(game);
  EXPECT_LT(game.fruit, 5);
  for (int tick = 0; tick < 9; ++tick) play(game);
  EXPECT_EQ(game.fruit, 10);
}

}  // namespace
}  // namespace snakepit
