// What version 0.1 stored must open whole. format-2/README.md says what the files hold. These tests use only
// the protocol, so they outlast any change to the store's interface.
#include <gmock/gmock.h>

#include "client/replay/replay_player.hpp"
#include "common/base/crypto.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "tests/server/simulation/world.hpp"
#include "tests/support/postgres.hpp"

namespace snakepit::server {
namespace {

using testing::ElementsAre;

std::string format_2(const std::string& file) {
  return SNAKEPIT_SOURCE_DIR "/tests/server/store/format-2/" + file;
}

class StoreOfRelease : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "sqlite") {
      world_.emplace(WorldOptions{.database = format_2("snakepit.db")});
      return;
    }
    SKIP_WITHOUT_POSTGRES();
    database_.emplace();
    SqlConsole(database_->url()).run(contents_of(format_2(GetParam() + ".sql")));
    database_->set_clock(Seconds(1'800'000'000));
    const auto open = [this](World&, int) { return open_postgres_store({database_->url()}); };
    world_.emplace(WorldOptions{.connect_to_store = open});
    world().run_for(Seconds(5));  // Until the dead node's rooms are taken over.
  }

  World& world() { return *world_; }

  Player& owner_of(const std::string& name) {
    const bool bot = name == "Robo" || name == "Tin";
    return world().connect(name, bot ? PlayerKind::Bot : PlayerKind::Person, "the secret of " + name);
  }

  Player& returning(const std::string& name, const std::string& room, const std::string& password = {}) {
    Player& player = owner_of(name);
    pb::Join join;
    join.set_room(room);
    join.set_password(password);
    player.join(join);
    return player;
  }

  void expect_only_the_owner_gets(const std::string& name, const std::string& secret) {
    const auto stranger = [&] {
      return world().connect(name, PlayerKind::Person, "some other secret").last_error();
    };
    EXPECT_EQ(stranger(), pb::ERROR_CODE_NAME_TAKEN) << name;
    EXPECT_EQ(world().connect(name, PlayerKind::Person, secret).session.link(), Link::Online) << name;
    EXPECT_EQ(stranger(), pb::ERROR_CODE_NAME_TAKEN) << name;
  }

  void expect_solo_game(const std::string& name, int score) {
    Player& player = returning(name, name + " alone");
    ASSERT_TRUE(player.is(SnakeState::Alive));
    EXPECT_EQ(player.snake().score, score);
    const Tick saved = player.view().tick;
    EXPECT_TRUE(world().run_until([&] { return player.view().tick > saved; }));
  }

 private:
  std::optional<TestDatabase> database_;
  std::optional<World> world_;
};

std::vector<std::string> rows_of(const pb::Leaderboard& board) {
  std::vector<std::string> rows;
  for (const pb::Standing& row : board.standings())
    rows.push_back(row.name() + " " + std::to_string(row.best()));
  return rows;
}

std::vector<std::string> rooms_of(const pb::ReplayList& list) {
  std::vector<std::string> rooms;
  for (const pb::ReplayInfo& replay : list.replays()) rooms.push_back(replay.room());
  return rooms;
}

View last_view_of(std::string replay) {
  client::ReplayPlayer player(std::move(replay));
  player.advance(std::chrono::minutes(5));
  EXPECT_TRUE(player.ended());
  EXPECT_EQ(player.damage(), "");
  return player.view();
}

class StoreOfFirstRelease : public StoreOfRelease {};

TEST_P(StoreOfFirstRelease, KeepsANameHeldAsADigest) {
  expect_only_the_owner_gets("Dora", "the secret of Dora");
}

TEST_P(StoreOfFirstRelease, KeepsANameClaimedWithADerivedSecret) {
  const std::string profile_secret = "5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e";
  expect_only_the_owner_gets("Sepp", hmac(profile_secret, "snakepit secret for 127.0.0.1:1"));
}

TEST_P(StoreOfFirstRelease, KeepsAScoreWithItsReplay) {
  Player& dora = owner_of("Dora");
  const pb::Standing own = dora.leaderboard("classic").own();
  EXPECT_EQ(own.best(), 10U);
  EXPECT_EQ(last_view_of(dora.download(own.replay())).snakes.at(0).score, 10);
}

TEST_P(StoreOfFirstRelease, KeepsAnAddressBanned) {
  EXPECT_EQ(world().connect({"Newcomer"}, "203.0.113.7").last_error(), pb::ERROR_CODE_BANNED);
  EXPECT_EQ(world().connect({"Newcomer"}, "203.0.113.8").session.link(), Link::Online);
}

TEST_P(StoreOfFirstRelease, ResumesASuspendedGame) { expect_solo_game("Dora", 10); }

class StoreOfSecondRelease : public StoreOfRelease {};

TEST_P(StoreOfSecondRelease, KeepsEachNameForItsOwner) {
  for (const std::string name : {"Ann", "Bob", "Cleo", "Kurt", "Robo", "Tin"})
    expect_only_the_owner_gets(name, "the secret of " + name);
}

TEST_P(StoreOfSecondRelease, KeepsAPlayerBanned) {
  EXPECT_EQ(owner_of("Mallory").last_error(), pb::ERROR_CODE_BANNED);
}

TEST_P(StoreOfSecondRelease, KeepsItsLeaderboards) {
  Player& visitor = world().connect("Visitor");
  EXPECT_THAT(rows_of(visitor.leaderboard("classic")), ElementsAre("Ann 30", "Dora 10"));
  EXPECT_THAT(rows_of(visitor.leaderboard("classic", true)), ElementsAre("Robo 20"));
}

TEST_P(StoreOfSecondRelease, KeepsItsRatings) {
  EXPECT_EQ(owner_of("Ann").leaderboard("duel").own().rating(), 1016U);
  EXPECT_EQ(owner_of("Bob").leaderboard("duel").own().rating(), 984U);
  EXPECT_EQ(owner_of("Robo").leaderboard("duel", true).own().rating(), 1016U);
  EXPECT_EQ(owner_of("Tin").leaderboard("duel", true).own().rating(), 984U);
}

TEST_P(StoreOfSecondRelease, ListsItsPublicReplays) {
  EXPECT_THAT(rooms_of(world().connect("Visitor").replays()),
              ElementsAre("bot duel", "duel", "two", "one", "three", "first"));
}

TEST_P(StoreOfSecondRelease, GivesAPrivateReplayOnlyToThoseWhoWereThere) {
  EXPECT_EQ(world().connect("Visitor").download(7), "");
  for (const char* name : {"Ann", "Bob", "Cleo"})
    EXPECT_EQ(last_view_of(owner_of(name).download(7)).room.name, "party") << name;
}

TEST_P(StoreOfSecondRelease, ResumesASuspendedGame) { expect_solo_game("Bob", 20); }

TEST_P(StoreOfSecondRelease, ResumesACrashedRoomAtTheLastTickShown) {
  Player& ann = returning("Ann", "party", "sesame");
  EXPECT_EQ(ann.view().tick, 83U);
  EXPECT_TRUE(world().run_until([&] { return ann.view().tick > 83; }));
}

TEST_P(StoreOfSecondRelease, KeepsARoomsMembersAsTheyWere) {
  const Player& cleo = returning("Cleo", "party", "sesame");
  std::vector<std::string> members;
  for (const MemberView& member : cleo.view().room.members) {
    members.push_back(member.name + " " + std::to_string(member.team) + (member.muted ? " muted" : ""));
  }
  EXPECT_THAT(members, ElementsAre("Ann 1", "Bob 2 muted", "Clover 1"));
  EXPECT_EQ(cleo.session.seat(), 2);
}

TEST_P(StoreOfSecondRelease, GivesARoomBackToItsHost) {
  returning("Bob", "party", "sesame");
  EXPECT_EQ(returning("Ann", "party", "sesame").view().room.host, "Ann");
}

TEST_P(StoreOfSecondRelease, KeepsAKickedPlayerOut) {
  returning("Ann", "party", "sesame");
  EXPECT_EQ(returning("Kurt", "party", "sesame").last_error(), pb::ERROR_CODE_KICKED);
}

TEST_P(StoreOfSecondRelease, KeepsARoomPrivateBehindItsInviteKey) {
  returning("Ann", "party", "sesame");
  Player& visitor = world().enter("Visitor", "party");
  EXPECT_EQ(visitor.last_error(), pb::ERROR_CODE_WRONG_PASSWORD);
  pb::Join join;
  join.set_room("party");
  join.set_invite_key("e8b7bfb22ff7fee45269");
  visitor.join(join);
  EXPECT_TRUE(visitor.session.in_room());
}

TEST_P(StoreOfSecondRelease, AddsToTheCupPointsOfBeforeTheCrash) {
  Player& ann = returning("Ann", "party", "sesame");
  for (const char* name : {"Bob", "Cleo"}) returning(name, "party", "sesame");
  const auto is_final = [](const pb::ServerMessage& message) { return message.results().cup_game() == 2; };
  ASSERT_TRUE(
      world().run_until([&] { return std::any_of(ann.replies.begin(), ann.replies.end(), is_final); }));
  const pb::Results& results = std::find_if(ann.replies.begin(), ann.replies.end(), is_final)->results();
  std::map<std::string, std::uint32_t> before;
  for (const pb::PlayerResult& player : results.players()) {
    const auto placed_lower =
        std::count_if(results.players().begin(), results.players().end(),
                      [&](const pb::PlayerResult& other) { return other.place() > player.place(); });
    before[player.name()] = player.cup_points() - 1 - static_cast<std::uint32_t>(placed_lower);
  }
  EXPECT_EQ(before, (std::map<std::string, std::uint32_t>{{"Ann", 2}, {"Bob", 1}, {"Clover", 2}}));
}

std::string store_name(const testing::TestParamInfo<std::string>& store) {
  std::string name = store.param;
  std::erase(name, '-');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Stored, StoreOfFirstRelease, testing::Values("sqlite", "postgres-1", "postgres-3"),
                         store_name);
INSTANTIATE_TEST_SUITE_P(Stored, StoreOfSecondRelease, testing::Values("sqlite", "postgres-3"), store_name);

TEST(StoredReplay, OfFormat1PlaysToItsEnd) {
  EXPECT_EQ(last_view_of(contents_of(format_2("life.replay"))).snakes.at(0).score, 30);
}

TEST(StoredReplay, OfFormat2PlaysToItsEnd) {
  const View view = last_view_of(contents_of(format_2("teams.replay")));
  EXPECT_EQ(view.tick, 19U);
  EXPECT_EQ(view.room.teams, 2);
}

}  // namespace
}  // namespace snakepit::server
