#include <gmock/gmock.h>

#include "common/engine/map.hpp"
#include "common/grid/random.hpp"
#include "common/grid/warps.hpp"

namespace snakepit {
namespace {

std::vector<Cell> problem_cells(std::string_view text) {
  std::vector<Cell> cells;
  for (const MapProblem& problem : review_map(text).problems) cells.push_back(problem.cell);
  return cells;
}

TEST(MapReviews, MarkEveryProblemOnItsCell) {
  const std::vector<std::pair<const char*, std::vector<Cell>>> cases{
      {"#####\n#...#\n#>..#\n#...#\n#####", {}},
      {"#####\n#^..#\n#...#\n#..>#\n#####", {{1, 1}, {3, 3}}},
      {"#####\n#A..#\n#...#\n#..b#\n#####", {{1, 1}, {3, 3}}},
      {"######\n#AAA.#\n#....#\n#....#\n######", {{1, 1}, {2, 1}, {3, 1}}},
      {"#####\n#A.a#\n#...#\n#..a#\n#####", {{3, 3}}},
      {"#######\n#>.#..#\n#..#>.#\n#..#..#\n#######", {{4, 2}}},
      {"#####\n#####\n##.##\n#####\n#####", {{2, 2}}}};
  for (const auto& [text, cells] : cases) EXPECT_EQ(problem_cells(text), cells) << text;
}

TEST(MapReviews, FindAProblemExactlyWhenTheReaderRefuses) {
  constexpr std::string_view kMarks = "........########^>v<AABab?";
  Random random{7};
  int playable = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string text = draw_map(read_map("######\n#....#\n#....#\n#....#\n#....#\n######"));
    for (int change = random.below(8); change > 0; --change)
      text[random.below(6) * 7 + random.below(6)] = kMarks[random.below(static_cast<int>(kMarks.size()))];
    const MapReview review = review_map(text);
    ASSERT_EQ(review.text, text);
    if (review.problems.empty()) {
      ASSERT_EQ(read_map(text), review.map) << text;
      ++playable;
    } else {
      ASSERT_THROW(read_map(text), MapError) << text;
    }
  }
  EXPECT_THAT(playable, testing::AllOf(testing::Gt(200), testing::Lt(1800)));
}

TEST(MapReviews, StopCountingProblemsAtALimit) {
  std::string text;
  for (int y = 0; y < 40; ++y) text += std::string(40, 'A') + '\n';
  EXPECT_EQ(review_map(text).problems.size(), kMaxMapProblems);
}

TEST(MapReviews, TakeNoTitleForUnfinishedWarps) {
  EXPECT_THROW(review_map("My map\n######\n#....#\n#....#\n#....#\n######"), MapError);
}

TEST(MapReviews, GiveAnyGridInTheTextForm) {
  for (const char* file :
       {"11111\r\n10001\r\n10101\r\n10001\r\n11111", "  #####\n  #   #\n  # # #\n  #   #\n  #####",
        "1;1;1;1;1\n1;;;;1\n1;;1;;1\n1;;;;1\n1;1;1;1;1\n"})
    EXPECT_EQ(review_map(file).text, "#####\n#...#\n#.#.#\n#...#\n#####\n") << file;
}

TEST(MapReviews, KeepTheBuiltInMapsAsTheyAre) {
  for (const MapFile& file : built_in_maps()) {
    const Map map = read_map(file.text);
    EXPECT_EQ(read_map(review_map(map).text), map) << file.name;
  }
}

TEST(MapReviews, PutABorderWhereTheEdgesKill) {
  const Map arena = generate_arena({20, 12}, 1);
  const Map copy = read_map(review_map(arena).text);
  EXPECT_EQ(copy.board, (Board{22, 14, false}));
  EXPECT_EQ(copy.reachable_cells, arena.reachable_cells);
}

TEST(MapReviews, SayWhenThereIsNoRoomForABorder) {
  EXPECT_THAT(review_map(generate_arena({kMaxSide, 12}, 1)).note, testing::HasSubstr("edges now wrap"));
}

TEST(MapReviews, KeepEachKindOfWarpOfANibblesLevel) {
  std::string level;
  for (int y = 0; y < 66; ++y) level += std::string(92, 'a') + '\n';
  for (const auto& [cell, mark] : std::vector<std::pair<Cell, char>>{
           {{11, 21}, 'R'}, {{61, 41}, 'R'}, {{31, 31}, 'V'}, {{70, 7}, 'v'}, {{81, 11}, 'Q'}})
    level[cell.y * 93 + cell.x] = mark;
  const MapReview review = review_map(level);
  const Map map = read_map(review.text);
  EXPECT_EQ(map.warps.size(), 4U);
  EXPECT_EQ(map.next({10, 21}, Direction::Right), (Cell{62, 41}));
  EXPECT_EQ(map.next({31, 30}, Direction::Down), (Cell{70, 7}));
  EXPECT_FALSE(warp_at(map.warps, {81, 11})->exits);
  EXPECT_THAT(review.note, testing::HasSubstr("two cells wide"));
}

}  // namespace
}  // namespace snakepit
