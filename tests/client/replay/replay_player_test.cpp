#include "client/replay/replay_player.hpp"

#include <gmock/gmock.h>

#include "tests/client/session/fake_room.hpp"

namespace snakepit::client {
namespace {

std::string refusal_of(const std::string& bytes) {
  try {
    return ReplayPlayer(bytes).damage();
  } catch (const std::runtime_error& error) {
    return std::string("refused: ") + error.what();
  }
}

TEST(ReplayPlayer, StartsAtTheFirstTickAndKeepsTime) {
  ReplayPlayer player(FakeRoom().replay(50, 1015));
  EXPECT_EQ(player.view().tick, 1015);
  EXPECT_EQ(player.length(), Millis(3500));
  player.advance(Millis(250));
  EXPECT_EQ(player.view().tick, 1017);
  EXPECT_DOUBLE_EQ(player.tick_fraction(), 0.5);
  player.change_speed(2);
  player.advance(Millis(100));
  EXPECT_EQ(player.view().tick, 1021);
  player.set_paused(true);
  player.advance(Seconds(9));
  EXPECT_EQ(player.view().tick, 1021);
  player.set_paused(false);
  player.advance(Seconds(9));
  EXPECT_EQ(player.view().tick, 1050);
  EXPECT_TRUE(player.ended());
  EXPECT_EQ(player.damage(), "");
}

TEST(ReplayPlayer, ABotsOutputBelongsToTheTickBeforeIt) {
  FakeRoom room;
  pb::ServerMessage output;
  output.mutable_bot_output()->set_seat(1);
  output.mutable_bot_output()->set_text("a\tb\r\n\x1b[2J\n");
  std::string file = room.replay(3) + frame(output);
  file += frame(room.delta());
  ReplayPlayer player(file);
  player.advance(Seconds(9));
  EXPECT_TRUE(player.output().empty());
  player.step(false);
  EXPECT_EQ(player.view().tick, 1003);
  EXPECT_THAT(player.output(),
              testing::ElementsAre(testing::FieldsAre(1, "a b"), testing::FieldsAre(1, "?[2J")));
  player.step(false);
  EXPECT_TRUE(player.output().empty());
}

TEST(ReplayPlayer, SeekingAndSteppingBackShowWhatPlayingDid) {
  ReplayPlayer player(FakeRoom().replay(35, 1002));
  std::vector<View> played{player.view()};
  while (!player.ended()) {
    player.step(true);
    played.push_back(player.view());
  }
  for (std::size_t i = played.size(); i-- > 0; player.step(false)) {
    EXPECT_TRUE(same_board(player.view(), played[i])) << i;
    EXPECT_EQ(player.view().happened.moved, played[i].happened.moved) << i;
  }
  EXPECT_EQ(player.view().tick, 1002);
  for (const int step : {30, 3, 18, 8, 99, -5}) {
    player.seek(Millis(100 * step));
    EXPECT_TRUE(same_board(player.view(), played[std::clamp(step, 0, 33)])) << step;
  }
}

TEST(ReplayPlayer, SeekingBackRestoresWhoWasInTheRoom) {
  FakeRoom room;
  std::string file = room.replay(15);
  room.state.mutable_members(1)->set_name("Cy");
  file += frame(room.room());
  file += frame(room.delta());
  ReplayPlayer player(file);
  player.seek(Seconds(9));
  EXPECT_EQ(player.view().room.members.at(1).name, "Cy");
  player.step(false);
  EXPECT_EQ(player.view().room.members.at(1).name, "Bob");
}

TEST(ReplayPlayer, EveryCutPlaysAsFarAsItGoesAndSaysSo) {
  const std::string file = FakeRoom().replay(15);
  Tick reached = 0;
  for (std::size_t size = kReplayMagic.size(); size < file.size(); ++size) {
    ASSERT_THAT(refusal_of(file.substr(0, size)), testing::HasSubstr("cut off")) << size;
    if (refusal_of(file.substr(0, size)).starts_with("refused")) continue;
    ReplayPlayer player(file.substr(0, size));
    player.advance(Seconds(9));
    EXPECT_GE(player.view().tick, std::exchange(reached, player.view().tick));
  }
  EXPECT_EQ(reached, 1014);
}

TEST(ReplayPlayer, EndsOnTheLastGoodTickOfADamagedFile) {
  FakeRoom room;
  std::string file = room.replay(14);
  const std::string good = file;
  pb::ServerMessage wrong = room.delta();
  wrong.mutable_delta()->set_check(1);
  file += frame(wrong);
  file += frame(room.delta());
  ReplayPlayer player(file);
  player.advance(Seconds(9));
  ReplayPlayer whole(good);
  whole.advance(Seconds(9));
  EXPECT_TRUE(player.ended());
  EXPECT_TRUE(same_board(player.view(), whole.view()));
  EXPECT_EQ(player.damage(), "The file is damaged from here on.");
}

TEST(ReplayPlayer, RefusesOtherFilesAndNewerFormats) {
  pb::ReplayHeader header;
  header.set_format(3);
  EXPECT_EQ(refusal_of("SNAKEPIT" + frame(header)),
            "refused: it has format 3, and this release reads format 2. Upgrade Snakepit.");
  EXPECT_EQ(refusal_of("hello"), "refused: it is not a Snakepit replay.");
  EXPECT_THROW(ReplayPlayer::from_file("no-such-file"), std::runtime_error);
}

TEST(ReplayPlayer, ScrambledFilesOnlyEverShowSoundBoards) {
  const std::string file = FakeRoom().replay(40, 1005);
  Random random{1};
  int played = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string bytes = file;
    for (int i = random.between(1, 3); i > 0; --i) {
      const int at = random.below(static_cast<int>(bytes.size()));
      bytes[at] = static_cast<char>(random.next());
    }
    if (refusal_of(bytes).starts_with("refused")) continue;
    ReplayPlayer player(bytes);
    for (int i = 0; i < 6; ++i) {
      player.seek(Millis(random.below(4000)));
      player.advance(Millis(500));
      player.step(false);
      ASSERT_TRUE(player.view().synced) << trial;
      ASSERT_LE(player.position(), player.length()) << trial;
    }
    ++played;
  }
  EXPECT_GT(played, 500);
}

}  // namespace
}  // namespace snakepit::client
