// Boards, openings and knockouts for any number of snakes.
#include <gtest/gtest.h>

#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

int least_distance_between_heads(const Game& game) {
  int least = kMaxSide;
  for (const SeatId a : game.placed()) {
    for (const SeatId b : game.placed()) {
      if (a != b) least = std::min(least, game.board.distance(game.snakes[a].head, game.snakes[b].head));
    }
  }
  return least;
}

TEST(Crowd, OfThirtyInDuelGetsRoomAndFood) {
  const Game game = joined(mode("duel", {.seats = 64}), 30);
  EXPECT_EQ(game.board.width, 41);
  EXPECT_GE(least_distance_between_heads(game), 4);
  EXPECT_EQ(game.fruit, 31);
}

TEST(Crowd, KeepsTheBoardThatSettingsOrRulesFix) {
  EXPECT_EQ(joined(mode("duel", {.version = 1, .seats = 64}), 30).board.width, 19);
  EXPECT_EQ(joined(mode("duel", {.version = 1, .seats = 64}), 30).fruit, 1);
  EXPECT_EQ(joined(mode("duel", {.seats = 8, .battlesnake = true}), 8).board.width, 11);
  EXPECT_EQ(joined(mode("classic", {.width = 30, .seats = 64}), 30).board.width, 30);
  EXPECT_EQ(joined(mode("classic", {.seats = 64}), 12).board.width, 30);
}

TEST(Crowd, GrowsADropInBoardAroundTheSnakesInPlay) {
  Game game = joined(mode("classic", {.seats = 64}), 2);
  const std::vector<Cell> body = body_of(game, 0);
  EXPECT_TRUE(play_inputs(game, {.join = first_seats(30) - first_seats(2)}).redraw);
  EXPECT_EQ(game.board, (Board{47, 31}));
  EXPECT_EQ(body_of(game, 0), body);
  EXPECT_EQ(game.fruit, 15);
}

TEST(Opening, PutsSnakesOnEvenCellsWithFoodBesideEachAndInTheCentre) {
  for (int snakes = 1; snakes <= 16; ++snakes) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const Game game =
          joined(mode("duel", {.seats = 16, .battlesnake = snakes <= 8 && seed % 2 == 0}), snakes, seed);
      const int middle = game.board.width / 2;
      ASSERT_EQ(game.fruit, snakes + 1);
      ASSERT_EQ((game.tiles[{middle, middle}].item), Item::Fruit);
      for (const SeatId seat : game.placed()) {
        const Cell head = game.snakes[seat].head;
        ASSERT_EQ((head.x + head.y) % 2, 0);
        ASSERT_TRUE(snakes > 8 || ((head.x - 1) % (middle - 1) == 0 && (head.y - 1) % (middle - 1) == 0));
        int beside = 0;
        for (const Cell step : {Cell{-1, -1}, Cell{1, -1}, Cell{-1, 1}, Cell{1, 1}})
          beside += game.tiles[head + step].item == Item::Fruit ? 1 : 0;
        ASSERT_EQ(beside, 1);
      }
    }
  }
}

TEST(Constrictor, HasNoFoodAndTailsNeverMove) {
  Game game = joined(mode("constrictor", {.no_waits = true}), 2);
  play(game);
  const Cell start = game.snakes[0].head;
  for (const int length : {3, 4, 5, 6}) {
    play(game);
    EXPECT_EQ(game.snakes[0].length(), length);
    EXPECT_EQ(game.snakes[0].tail, start);
  }
  EXPECT_EQ(game.items, 0);
}

TEST(Knockout, PutsALatecomerBehindAllWhoPlayed) {
  Game game = joined(mode("duel", {.heat_size = 2, .no_waits = true}), 4);
  play(game);
  play(game);
  play_inputs(game, {.join = SeatSet(0b10000)});
  EXPECT_TRUE(game.snakes[4].knocked_out);
  EXPECT_LT(round_rank_key(game, 4), round_rank_key(game, *game.entrants.begin()));
}

// In every heat the snakes reverse one by one, from the lowest seat up.
TEST(Knockout, HalvesTheFieldUntilAFinalDecides) {
  for (const auto& [players, heat_size] : {std::pair{30, 8}, {5, 2}, {3, 2}, {4, 4}}) {
    Game game = joined(mode("duel", {.seats = 30, .heat_size = heat_size, .no_waits = true}), players);
    SeatSet played;
    while (game.progress.phase != Phase::MatchOver) {
      ASSERT_LT(game.tick, 500U);
      ASSERT_LE(game.entrants.size(), heat_size);
      ASSERT_GE(game.entrants.size(), 2);
      played = played | game.entrants;
      const SeatSet alive = game.seats(SnakeState::Alive);
      Inputs inputs;
      for (const SeatId seat : alive) {
        const Snake& snake = game.snakes[seat];
        inputs.turn(seat, seat == *alive.begin() && snake.cells > 1 ? opposite(snake.heading)
                                                                    : clockwise(snake.heading));
      }
      play_inputs(game, inputs);
    }
    EXPECT_EQ(game.progress.winner, players - 1);
    EXPECT_EQ(game.progress.heats, 1);
    EXPECT_GE(played.size(), players - 1);
  }
}

}  // namespace
}  // namespace snakepit
