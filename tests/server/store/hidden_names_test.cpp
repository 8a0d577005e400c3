#include "server/store/hidden_names.hpp"

#include <gmock/gmock.h>

#include "common/protocol/replay_file.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {
namespace {

saved::HiddenName hiding_mal(bool erased, const std::string& replacement = "Nobody") {
  saved::HiddenName hidden;
  hidden.set_player(7);
  hidden.set_name("Mal");
  hidden.set_replacement(replacement);
  hidden.set_erased(erased);
  return hidden;
}

// A room in which `first` has killed Ann, and then a tick.
std::string replay_with(const NamedPlayer& first, const std::string& room = "den") {
  pb::ServerMessage state;
  state.mutable_room()->set_name(room);
  state.mutable_room()->set_owner(first.name);
  pb::Member& killer = *state.mutable_room()->add_members();
  killer.set_player(first.id);
  killer.set_name(first.name);
  pb::Member& ann = *state.mutable_room()->add_members();
  ann.set_player(1);
  ann.set_name("Ann");
  ann.set_killer(first.name);
  pb::ServerMessage tick;
  tick.mutable_delta();
  pb::ReplayInfo info;
  info.set_room(room);
  info.set_player(first.name);
  return replay_start(info) + frame(state) + frame(tick);
}

std::string after_hiding(const saved::HiddenName& hidden, std::string file) {
  hide_in_replay(hidden, file);
  return file;
}

TEST(HiddenNames, AReplayBecomesWhatItWouldHaveBeenUnderTheNewName) {
  EXPECT_EQ(after_hiding(hiding_mal(false), replay_with({7, "Mal"}, "Mal's den")),
            replay_with({7, "Nobody"}, "Nobody"));
  EXPECT_EQ(after_hiding(hiding_mal(false), replay_with({7, "Mal 2"})), replay_with({7, "Nobody 2"}));
}

TEST(HiddenNames, TheirBotInARoomLosesTheNameToo) {
  EXPECT_EQ(after_hiding(hiding_mal(true), replay_with({99, "Mal's bot"})),
            replay_with({99, "Nobody's bot"}));
}

TEST(HiddenNames, ReplaysOfTheFirstReleaseHaveNoIds) {
  EXPECT_EQ(after_hiding(hiding_mal(true), replay_with({0, "Mal"})), replay_with({0, "Nobody"}));
}

TEST(HiddenNames, OnlyErasingTakesEarlierNamesToo) {
  EXPECT_EQ(after_hiding(hiding_mal(true), replay_with({7, "Bo"})), replay_with({7, "Nobody"}));
  EXPECT_EQ(after_hiding(hiding_mal(false), replay_with({7, "Bo"})), replay_with({7, "Bo"}));
}

TEST(HiddenNames, AnotherPlayerOfThatNameKeepsIt) {
  for (const char* name : {"Mal", "Malcolm"}) {
    const std::string file = replay_with({8, name}, "Malta");
    EXPECT_EQ(after_hiding(hiding_mal(true), file), file);
  }
}

TEST(HiddenNames, OnlyARoomThatTheyWereInLosesItsName) {
  EXPECT_EQ(after_hiding(hiding_mal(true), replay_with({8, "Bo"}, "Mal")), replay_with({8, "Bo"}, "Mal"));
  EXPECT_EQ(after_hiding(hiding_mal(true), replay_with({7, "Mal"}, "mal's den")),
            replay_with({7, "Nobody"}, "Nobody"));
}

TEST(HiddenNames, HidingTwiceChangesNothingMore) {
  const saved::HiddenName hidden = hiding_mal(false, "Mal 3");
  std::string file = replay_with({7, "Mal"}, "Mal's den");
  EXPECT_TRUE(hide_in_replay(hidden, file));
  EXPECT_FALSE(hide_in_replay(hidden, file));
}

TEST(HiddenNames, ACheckpointLosesTheNameAndKeepsTheCup) {
  saved::Checkpoint room;
  room.mutable_roster()->add_participants()->set_player(7);
  room.mutable_roster()->mutable_participants(0)->set_name("Mal");
  room.mutable_results()->add_players()->set_killer("Mal");
  pb::CupStanding& standing = *room.mutable_cup()->add_players();
  standing.set_player(7);
  standing.set_name("Mal");
  standing.set_points(5);
  std::string bytes = room.SerializeAsString();
  ASSERT_TRUE(hide_in_checkpoint(hiding_mal(true), bytes));
  EXPECT_THAT(bytes, testing::Not(testing::HasSubstr("Mal")));
  ASSERT_TRUE(parse(bytes, room));
  EXPECT_EQ(room.cup().players(0).points(), 5);
}

}  // namespace
}  // namespace snakepit::server
