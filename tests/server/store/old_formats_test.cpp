// What users stored with each released format must open whole. The files beside this test never change.
//
// format-1 is what a crash left: for each mode a room of that name, where the person "<mode>-player" has
// played beside a house bot. Each room has a checkpoint and a journal after it. The replay is the best life
// in classic.
#include <gtest/gtest.h>

#include "client/replay/replay_player.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

constexpr const char* kFormat1 = SNAKEPIT_SOURCE_DIR "/tests/server/store/format-1/";

TEST(Format1, GivesBackEveryRoomNameAndScore) {
  struct Row {
    std::string mode;
    Tick tick;
    int total;
    int length;
  };
  const std::vector<Row> rows{{"classic", 235, 70, 3}, {"wrap", 235, 9, 9},   {"maze", 235, 70, 6},
                              {"duel", 235, 13, 10},   {"naga", 235, 190, 6}, {"endless", 241, 99, 3}};
  World world({.database = std::string(kFormat1) + "snakepit.db"});
  for (const Row& row : rows) {
    EXPECT_EQ(world.connect(row.mode + "-player", PlayerKind::Person, "some other secret").session.link(),
              Link::Ended);
    Player& player = world.enter(row.mode + "-player", row.mode);
    EXPECT_EQ(player.view().tick, row.tick) << row.mode;
    EXPECT_EQ(player.snake().total, row.total) << row.mode;
    EXPECT_EQ(player.snake().length(), row.length) << row.mode;
    EXPECT_TRUE(world.run_until([&] { return player.view().tick > row.tick + 5; }));
  }
  Player& classic = world.connect("classic-player");
  const pb::Standing standing = classic.leaderboard("classic").own();
  EXPECT_EQ(standing.best(), 70U);
  EXPECT_EQ(classic.download(standing.replay()), contents_of(std::string(kFormat1) + "life.replay"));
}

TEST(Format1, ReplayPlaysToItsEnd) {
  client::ReplayPlayer player = client::ReplayPlayer::from_file(std::string(kFormat1) + "life.replay");
  player.advance(std::chrono::minutes(5));
  EXPECT_TRUE(player.ended());
  EXPECT_EQ(player.damage(), "");
  EXPECT_EQ(player.view().snakes[player.featured_seat().value()].score, 70);
}

}  // namespace
}  // namespace snakepit::server
