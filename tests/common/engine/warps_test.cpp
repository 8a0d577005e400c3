// Warps, and the levels of other games.
#include <gmock/gmock.h>

#include "common/grid/warps.hpp"
#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Game on_map(const std::string& text) {
  Game game =
      joined(mode("classic", {.food = 1, .no_waits = true, .map = std::make_shared<Map>(read_map(text))}), 1);
  game.rules.max_length = 3;
  play(game);
  return game;
}

TEST(Warp, CarriesASnakeOutOfItsTwinCellByCell) {
  Game game = on_map("###########\n#..>.....A#\n#.........#\n#A........#\n###########");
  for (int i = 0; i < 5; ++i) play(game);
  EXPECT_TRUE(play(game).warped.has(0));
  EXPECT_EQ(body_of(game, 0), (std::vector<Cell>{{2, 3}, {8, 1}, {7, 1}}));
  play(game);
  play(game);
  EXPECT_EQ(body_of(game, 0), (std::vector<Cell>{{4, 3}, {3, 3}, {2, 3}}));
  EXPECT_TRUE(game.jumps.empty());
}

TEST(Warp, AtRandomLeadsToAClearRun) {
  Game game = on_map("###############\n#..>.....?....#\n#.............#\n#.............#\n###############");
  for (int i = 0; i < 5; ++i) play(game);
  EXPECT_TRUE(play(game).warped.has(0));
  EXPECT_EQ(clear_run(game, game.snakes[0].head, Right, 8), 8);
}

TEST(Warp, OneWayJoinsASealedRoomAndALoneLetterIsAFault) {
  const Map map = read_map("#########\n#>.B#...#\n#...#.b.#\n#...#...#\n#########");
  EXPECT_EQ(map.next({2, 1}, Right), (Cell{6, 2}));
  EXPECT_EQ(map.reachable_cells, 17);
  EXPECT_EQ(read_map(draw_map(map)).warps, map.warps);
  EXPECT_THAT([] { read_map("#####\n#.B.#\n#...#\n#...#\n#####"); },
              ThrowsMessage<MapError>(HasSubstr("line 2, column 3: stray 'B'")));
}

std::string nibbles_level(const std::string& open, const std::vector<std::pair<Cell, std::string>>& marks,
                          int rows = 66) {
  std::vector<std::string> cells(static_cast<std::size_t>(92) * rows, open);
  for (const auto& [cell, mark] : marks) cells[cell.y * 92 + cell.x] = mark;
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) text += cells[i] + (i % 92 == 91 ? "\r\n" : "");
  return text;
}

TEST(NibblesLevel, GivesWallsStartsAndEachKindOfWarp) {
  const Map map = read_map(nibbles_level(".", {{{0, 0}, "┏"},
                                               {{5, 5}, "▶"},
                                               {{9, 5}, "▼"},
                                               {{86, 60}, "◀"},
                                               {{50, 9}, "▲"},
                                               {{10, 20}, "+"},
                                               {{11, 21}, "R"},
                                               {{61, 41}, "R"},
                                               {{62, 40}, "╋"},
                                               {{31, 31}, "V"},
                                               {{70, 7}, "v"},
                                               {{81, 11}, "Q"}}));
  EXPECT_EQ(map.board, (Board{92, 66, true}));
  EXPECT_EQ(map.at({0, 0}), Ground::Wall);
  EXPECT_EQ(map.starts.front(), (Start{{5, 5}, Right}));
  EXPECT_EQ(map.starts.back(), (Start{{86, 60}, Left})) << "rounds pair mirrored starts";
  EXPECT_EQ(map.next({9, 21}, Right), (Cell{62, 41}));
  EXPECT_EQ(map.next({9, 20}, Right), (Cell{62, 41})) << "a sidestep round the wall";
  EXPECT_EQ(map.next({60, 42}, Up), (Cell{10, 19}));
  EXPECT_EQ(map.next({30, 29}, Down), (Cell{70, 7}));
  EXPECT_FALSE(warp_at(map.warps, {80, 10})->exits);
}

TEST(NibblesLevel, ReadsTheSameInTheOlderLetters) {
  EXPECT_EQ(read_map(nibbles_level("a", {{{3, 3}, "c"}, {{5, 5}, "o"}})),
            read_map(nibbles_level(".", {{{3, 3}, "━"}, {{5, 5}, "▼"}})));
  EXPECT_THAT([] { read_map(nibbles_level("a", {}, 60)); },
              ThrowsMessage<MapError>(HasSubstr("66 rows, and this has 60")));
}

TEST(NSnakeLevel, IgnoresWhatIsOutsideItsGridAndWrapsWithoutItsFrame) {
  const std::string grid = "########\n#      #\n\n#@  #  #\n#      #\n#      #\n#      #\n########\n";
  const Map map = read_map("\xef\xbb\xbf##### @ 101\nname = x\n  Start \r\n" + grid + "end\nmore @ text");
  EXPECT_EQ(map.board, (Board{8, 7, false}));
  EXPECT_EQ(map.starts, (std::vector<Start>{{{1, 2}, Right}}));
  const Map wrapped = with_wrap_switched(map);
  EXPECT_EQ(wrapped.board, (Board{6, 5, true}));
  EXPECT_EQ(wrapped.at({3, 1}), Ground::Wall);
  EXPECT_EQ(with_wrap_switched(wrapped), map);
  EXPECT_THAT([&] { read_map("start\n" + grid); }, ThrowsMessage<MapError>(HasSubstr("'end'")));
}

TEST(NSnakeLevel, WrapsIfThatJoinsItsRooms) {
  std::string rows;
  for (int y = 0; y < 5; ++y) rows += "#   #   #\n";
  EXPECT_TRUE(read_map("start\n#########\n" + rows + "#########\nend").board.wrap);
}

}  // namespace
}  // namespace snakepit
