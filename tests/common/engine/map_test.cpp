#include <gmock/gmock.h>

#include "common/engine/map.hpp"
#include "tests/common/engine/position.hpp"

namespace snakepit {
namespace {

using testing::StartsWith;

constexpr std::string_view kCleanMap = "###.###\n#>....#\n#..#...\n#...v.#\n#.....#\n###.###\n";

std::string fault_of(const std::string& text) {
  try {
    read_map(text);
  } catch (const MapError& error) {
    return error.what();
  }
  return "no fault";
}

TEST(Maps, ReadWallsStartsAndGaps) {
  const Map map = read_map(kCleanMap);
  EXPECT_EQ(map.board, (Board{7, 6, true}));
  EXPECT_EQ(map.starts, (std::vector<Start>{{{1, 1}, Right}, {{4, 3}, Down}}));
  EXPECT_EQ(draw_map(map), kCleanMap);
}

TEST(Maps, AreTheSameHoweverTheyWereSaved) {
  for (const char* saved :
       {"###.###\r\n#>....#\r\n#..#...\r\n#...v.#\r\n#.....#\r\n###.###\r\n",
        "###.###\r#>....#\r#..#...\r#...v.#\r#.....#\r###.###",
        "\xef\xbb\xbf\n  \n###.###  \n#>....#\t\n#..#...\n#...V.#\n#.....#\n###.###\n\n \n",
        "### ###\n#>    #\n#  #\n#   v #\n#     #\n### ###"}) {
    EXPECT_EQ(read_map(saved), read_map(kCleanMap)) << saved;
  }
}

TEST(Maps, ReadBitmapsAndFindStartsOnThem) {
  std::string text = std::string(80, '1') + "\n";
  for (int y = 1; y < 39; ++y) text += "1" + std::string(78, '0') + "1\n";
  const auto map = std::make_shared<Map>(read_map(text + std::string(80, '1')));
  EXPECT_EQ(map->board, (Board{80, 40, false}));
  EXPECT_EQ(joined(mode("maze", {.map = map}), 12).placed().size(), 12);
}

TEST(Maps, ReadABitmapHoweverItWasSaved) {
  const Map expected = read_map("######\n#....#\n#.#..#\n#....#\n######");
  for (const char* saved :
       {"111111\r\n100001\r\n101001\r\n100001\r\n111111",
        "  111111\n \n  100001\n  101001\n  100001\n  111111\n",
        "\ufeff1,1,1,1,1,1\r\n1,0,0,0,0,1\r\n1,0,1,0,0,1\r\n1,0,0,0,0,1\r\n1,1,1,1,1,1\r\n",
        ";;;\n1;1;1;1;1;1;\n1;0;0;0;0;1;\n1;0;1;0;0;1;\n1;0;0;0;0;1;\n1;1;1;1;1;1;\n;;;;;;\n",
        "1\t1\t1\t1\t1\t1\n1\t0\t0\t0\t0\t1\n1\t0\t1\t0\t0\t1\n1\t0\t0\t0\t0\t1\n1\t1\t1\t1\t1\t1",
        "1 1 1 1 1 1\n1 0 0 0 0 1\n1 0 1 0 0 1\n1 0 0 0 0 1\n1 1 1 1 1 1",
        "\"1\", 1, 1, 1, 1, 1\n1, \"0\",0,0,0,1\n1,0,1,0,0,1\n1,0,0,0,0,1\n1,1,1,1,1,1"}) {
    EXPECT_EQ(read_map(saved), expected) << saved;
  }
  EXPECT_THAT(fault_of("1,1,1,1,1\n1,0,10,0,1"), StartsWith("line 2, column 3: each cell"));
  EXPECT_THAT(fault_of("1,1,1,1,1\n1,0,0,2,1"), StartsWith("line 2, column 4: stray '2'"));
}

TEST(Maps, TakeASpreadsheetsEmptyCellsForOpenGround) {
  const Map expected = read_map("##.##\n#...#\n.....\n#.#..\n##.##");
  for (const char* saved : {"1,1,,1,1\r\n1,,,,1\r\n,,,,\r\n1,,1,,\r\n1,1,,1,1\r\n",
                            "1\t1\t\t1\t1\n1\t\t\t\t1\n\t\t\t\t\n1\t\t1\t\t\n1\t1\t\t1\t1",
                            "#;#;;#;#\n\n#;;\"\"; ;#\n\n;;;;\n\n#;;#;;\n\n#;#;;#;#\n",
                            ",,,,,,\n,1,1,,1,1,\n,1,,,,1,\n,,,,,,\n,1,,1,,,\n,1,1,,1,1,\n,,,,,,\n",
                            "1.0,1.0,,1.0,1.0\n1.0,,,,1.0\n,,,,\n1.0,,1.0,,\n1.0,1.0,,1.0,1.0",
                            "1,1,0,1,1\n1,,0,,1\n0,,,,\n1,0,1,0,\n1,1,,1,1"})
    EXPECT_EQ(read_map(saved), expected) << saved;
}

TEST(Maps, KeepTheEmptyEdgesOfASpreadsheetThatHasNoBorder) {
  EXPECT_EQ(read_map(",,,,,\n,1,,,1,\n,,,,,\n,,,,,\n,1,,,1,\n,,,,,"),
            read_map("......\n.#..#.\n......\n......\n.#..#.\n......"));
}

TEST(Maps, TakeStartsFromASpreadsheet) {
  EXPECT_EQ(read_map("1,1,1,1,1,1,1\n1,>,,,,,1\n1,,,,,,1\n1,,,,,<,1\n1,1,1,1,1,1,1"),
            read_map("#######\n#>....#\n#.....#\n#....<#\n#######"));
}

TEST(Maps, RefuseASpreadsheetRowThatLacksACell) {
  EXPECT_THAT(fault_of("1,1,1,1,1\n1,,,1\n1,,,,1"), StartsWith("line 2, column 5: this row has 4 cells"));
}

TEST(Maps, GainNoCorridorFromBeingIndented) {
  for (const char* saved : {"  ###.###\n  #>....#\n  #..#...\n  #...v.#\n  #.....#\n  ###.###\n",
                            "\t### ###\n\t#>    #\n\t#  #\n\t#   v #\n\t#     #\n\t### ###",
                            "    ### ###\n    #>    #\n    #  #\n    #   v #\n    #     #\n    ### ###"}) {
    EXPECT_EQ(read_map(saved), read_map(kCleanMap)) << saved;
  }
  EXPECT_THAT(fault_of("  .....\n  ..x.."), StartsWith("line 2, column 5: stray 'x'"));
  EXPECT_EQ(read_map("    #\n  >\n\n\n      #").board.width, 7) << "these spaces are open cells";
}

TEST(Maps, NameTheLineAndColumnOfAFault) {
  const std::string open = ".....\n.....\n.....\n.....\n";
  EXPECT_THAT(fault_of("\n11111\n1001\n"), StartsWith("line 3, column 5: this row has 4 cells"));
  EXPECT_THAT(fault_of("11111\n10#01\n"), StartsWith("line 2, column 3: stray '#'"));
  EXPECT_THAT(fault_of(open + "..\x1b.."), StartsWith("line 5, column 3: stray character"));
  EXPECT_THAT(fault_of(open + "..>#."), StartsWith("line 5, column 3: this start faces a wall"));
  EXPECT_THAT(fault_of("#####\n#..##\n#####\n#####\n#####"),
              StartsWith("line 2, column 2: no room to start"));
  EXPECT_THAT(fault_of("#######\n#>..#.#\n#...#^#\n#...#.#\n#######"),
              StartsWith("line 3, column 6: this start is walled off"));
  EXPECT_THAT(fault_of(open + std::string(257, '.')), StartsWith("line 5, column 257: "));
  EXPECT_THAT(fault_of("." + std::string(256, '\n') + "."), StartsWith("line 257, column 1: "));
  EXPECT_THAT(fault_of(open + std::string(200'000, ' ')), testing::HasSubstr("128 KiB"));
  EXPECT_THAT(fault_of("\xff\xfe#"), testing::HasSubstr("UTF-16"));
  EXPECT_THAT(fault_of(" \n"), testing::HasSubstr("empty"));
}

void expect_fair(const Map& map) {
  ASSERT_EQ(map.reachable_cells, std::count(map.ground.begin(), map.ground.end(), Ground::Open))
      << draw_map(map);
  for (int i = 0; i < map.board.area(); ++i) {
    const Cell cell = map.board.cell(i);
    const auto ways = std::count_if(kDirections.begin(), kDirections.end(),
                                    [&](Direction d) { return map.open(map.board.next(cell, d)); });
    ASSERT_TRUE(!map.open(cell) || ways >= 2) << "a dead end in\n" << draw_map(map);
  }
  ASSERT_FALSE(map.starts.empty());
  for (const Start& start : map.starts) {
    Cell cell = start.head;
    for (int ahead = std::min({map.board.width - 1, map.board.height - 1, 5}); ahead > 0; --ahead) {
      ASSERT_TRUE(map.open(cell = map.board.next(cell, start.heading))) << draw_map(map);
    }
  }
}

TEST(Maps, BuiltInAreFair) {
  EXPECT_EQ(built_in_maps().size(), 7U);
  for (const MapFile& file : built_in_maps()) expect_fair(read_map(file.text));
}

TEST(Arenas, AreFairOnManySeedsAndSizes) {
  Random random{1};
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Board board{random.between(5, 40), random.between(5, 30), random.percent(50)};
    expect_fair(generate_arena(board, seed));
  }
  expect_fair(generate_arena({256, 256}, 1));
}

TEST(Arenas, FollowTheSeedAndUseEveryObstacle) {
  const Map map = generate_arena({30, 20}, 3);
  EXPECT_EQ(map, generate_arena({30, 20}, 3));
  EXPECT_NE(map, generate_arena({30, 20}, 4));
  EXPECT_THAT(map.ground, testing::IsSupersetOf({Ground::Rock, Ground::Stump, Ground::Boulder}));
}

}  // namespace
}  // namespace snakepit
