#include <gtest/gtest.h>

#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

using Cells = std::vector<Cell>;

TEST(Tail, IsSolidInClassic) {
  auto game = position(mode("classic"), {"Aa", "aa"});
  EXPECT_EQ(play(game, {Down}).death_of('A'), Cause::Self);
}

TEST(Tail, VacatesInWrap) {
  auto game = position(mode("wrap"), {"Aa", "aa"});
  EXPECT_EQ(play(game, {Down}).death_of('A'), Cause::None);
  EXPECT_EQ(body_of(game, 0), (Cells{{0, 1}, {0, 0}, {1, 0}, {1, 1}}));
}

TEST(Tail, StaysPutWhileASegmentComesOut) {
  auto game = position(mode("wrap"), {"Aa", "aa"});
  game.snakes[0].growing = 1;
  EXPECT_EQ(play(game, {Down}).death_of('A'), Cause::Self);
}

TEST(Growth, IsAtOnceInClassic) {
  auto game = position(mode("classic"), {"aA*"});
  play(game, {Right});
  EXPECT_EQ(body_of(game, 0), (Cells{{2, 0}, {1, 0}, {0, 0}}));
  EXPECT_EQ(game.snakes[0].score, 10);
}

TEST(Growth, IsOnTheNextTickInWrap) {
  auto game = position(mode("wrap"), {"aA*"});
  play(game, {Right});
  EXPECT_EQ(body_of(game, 0), (Cells{{2, 0}, {1, 0}}));
  EXPECT_EQ(game.snakes[0].growing, 1);
  EXPECT_EQ(game.snakes[0].score, 1);
}

TEST(Edges, KillOrWrap) {
  auto walled = position(mode("classic"), {"Aa"});
  const Death death = play(walled, {Left}).death('A');
  EXPECT_EQ(death.cause, Cause::Wall);
  EXPECT_EQ(death.cell, (Cell{-1, 0}));
  auto wrapped = position(mode("wrap"), {"Aa"});
  play(wrapped, {Left});
  EXPECT_EQ(wrapped.snakes[0].head, (Cell{4, 0}));
}

TEST(Collisions, FollowTheTable) {
  struct Row {
    const char* what;
    std::vector<std::string> board;
    std::vector<Direction> moves;
    Cause a;
    Cause b;
  };
  const std::vector<Row> rows{
      {"equal heads meet", {"aA.Bb"}, {Right, Left}, Cause::Head, Cause::Head},
      {"the longer head wins", {"aA.Bbb"}, {Right, Left}, Cause::Head, Cause::None},
      {"both eat before they meet", {"aA*Bb"}, {Right, Left}, Cause::Head, Cause::Head},
      {"heads swap cells", {"aABbb"}, {Right, Left}, Cause::Snake, Cause::Snake},
      {"into a side", {".aA..", ".Bbb."}, {Down, Left}, Cause::Snake, Cause::None},
      {"one who hit a wall blocks nobody", {".aA..", "#Bbb."}, {Down, Left}, Cause::None, Cause::Wall},
      {"one who bit itself still blocks", {"aABb.", ".bbb."}, {Down, Down}, Cause::Snake, Cause::Self},
  };
  for (const Row& row : rows) {
    auto game = position(mode("classic"), row.board);
    const Played played = play(game, row.moves);
    EXPECT_EQ(played.death_of('A'), row.a) << row.what;
    EXPECT_EQ(played.death_of('B'), row.b) << row.what;
  }
}

TEST(Collisions, CreditTheKiller) {
  auto game = position(mode("classic"), {"aA.Bbb"});
  EXPECT_EQ(play(game, {Right, Left}).death('A').killer, 1);
  EXPECT_EQ(game.snakes[1].kills, 1);
}

TEST(Health, FallsByOneOrFifteenAndFoodFillsIt) {
  auto game = position(mode("duel"), {"aA...", "bB~..", "cC*.."});
  for (Snake& snake : game.snakes) snake.health = 50;
  play(game);
  EXPECT_EQ((std::array{game.snakes[0].health, game.snakes[1].health, game.snakes[2].health}),
            (std::array{49, 35, 100}));
}

TEST(Health, AtZeroKillsBeforeAWallDoes) {
  auto game = position(mode("duel"), {"aA#..", "bB~.."});
  game.snakes[0].health = 1;
  game.snakes[1].health = 15;
  const Played played = play(game);
  EXPECT_EQ(played.death_of('A'), Cause::Starved);
  EXPECT_EQ(played.death_of('B'), Cause::Hazard);
}

TEST(Board, FilledIsAWin) {
  Game game = new_game(mode("classic", {.width = 5, .height = 5}), 1);
  game.progress.phase = Phase::Playing;
  Cells path;
  for (int i = 23; i >= 0; --i) path.push_back({i / 5 % 2 == 0 ? i % 5 : 4 - i % 5, i / 5});
  Events events;
  lay_body(game, 0, path);
  set_state(game, 0, SnakeState::Alive, events);
  set_item(game, {4, 4}, Item::Fruit, events);
  EXPECT_EQ(play(game, {Right}).death_of('A'), Cause::Filled);
  EXPECT_EQ(game.snakes[0].wins, 1);
}

TEST(Away, ScoresNothingAndLastsThirtySeconds) {
  auto game = position(mode("classic", {.food = 1}), {"......", ".aA...", "..*..."});
  EXPECT_EQ(circle(game, SeatSet(1)).meals.size(), 1);
  EXPECT_EQ(game.snakes[0].score, 0);
  game.rules.max_length = 3;  // It may circle on, whatever falls in its way.
  Cause cause = Cause::None;
  while (cause == Cause::None) cause = circle(game, SeatSet(1)).death_of('A');
  EXPECT_EQ(cause, Cause::Left);
  EXPECT_EQ(game.tick, 200U);
}

TEST(SpeedUp, ShortensTheTickToEighty) {
  EXPECT_FALSE(mode("maze").speed_up);
  Game game = joined(mode("maze", {.seats = 1}), 1);
  EXPECT_EQ(tick_length(game).count(), 150);
  game.snakes[0].growing += 10;
  EXPECT_EQ(tick_length(game).count(), 130);
  game.snakes[0].growing += 100;
  EXPECT_EQ(tick_length(game).count(), 80);
}

}  // namespace
}  // namespace snakepit
