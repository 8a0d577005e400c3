// A room that a person made with a lobby, a password or a cup outlasts breaks and restarts.
#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "tests/server/simulation/any_server.hpp"

namespace snakepit::server {
namespace {

struct LastingRoom : OnAnyServer {
  // By a teacher who watches.
  Tab& make_class(const pb::RoomSettings& asked, const std::string& password = "") {
    Tab& tab = open(teacher);
    pb::Join join = join_request("class", asked, password);
    join.set_watch(true);
    EXPECT_EQ(tab.join(join), kNoError);
    key = tab.joined.invite_key();
    return tab;
  }

  Tab& enter(Browser& pupil) {
    Tab& tab = open(pupil);
    EXPECT_EQ(tab.play("class", key), kNoError) << tab.error.message();
    return tab;
  }

  Tab& teacher_returns() {
    Tab& tab = open(teacher);
    EXPECT_EQ(tab.watch("class"), kNoError) << tab.error.message();
    return tab;
  }

  void play_a_game(Tab& host) {
    ASSERT_EQ(host.start(), kNoError);
    ASSERT_TRUE(world().run_until([&] { return host.may(pb::ACTION_END_MATCH); }));
    ASSERT_EQ(host.end_match(), kNoError);
    ASSERT_TRUE(world().run_until([&] { return host.may(pb::ACTION_START); }));
  }

  Browser& teacher = browser("Teacher");
  Browser& ann = browser("Ann");
  Browser& bob = browser("Bob");
  std::string key;
};

INSTANTIATE_TEST_SUITE_P(On, LastingRoom, testing::Bool(), server_kind);

TEST_P(LastingRoom, KeepsItsOwnerKeySanctionsAndCupInTheStoreAlone) {
  Tab& host = make_class(cup_of(3), "moss");
  enter(ann);
  enter(bob);
  play_a_game(host);
  host.kick(bob);
  host.moderate("Ann", [](auto& m) { m.set_mute(true); });
  host.moderate("", [](auto& m) { m.set_lock(true); });
  take_a_break(std::chrono::days(29));
  EXPECT_EQ(rooms_in_memory(), 0);
  crash_and_restart();
  EXPECT_EQ(rooms_in_memory(), 0);

  EXPECT_EQ(open(bob).watch("class", key), pb::ERROR_CODE_KICKED);
  EXPECT_EQ(open("Stranger").watch("class"), pb::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_EQ(open("Latecomer").play("class", key), pb::ERROR_CODE_ROOM_LOCKED);
  EXPECT_FALSE(enter(ann).may(pb::ACTION_CHAT));
  const Tab& back = teacher_returns();
  EXPECT_EQ(back.permissions.role(), pb::ROLE_OWNER);
  EXPECT_EQ(std::pair(back.state.cup_game(), back.results.cup_standings_size()), std::pair(2U, 2));
}

TEST_P(LastingRoom, OutlastsAReloadBeforeAnyoneHasJoined) {
  make_class(lobby_of("duel")).drop();
  world().run_for(Seconds(2));
  EXPECT_EQ(enter(ann).permissions.role(), pb::ROLE_GUEST);
  EXPECT_EQ(teacher_returns().permissions.role(), pb::ROLE_OWNER);
}

TEST_P(LastingRoom, IsListedForItsOwnerAlone) {
  make_class(lobby_of("duel"), "moss");
  for (const Seconds pause : {Seconds(2), Seconds(68)}) {
    take_a_break(pause);
    const pb::RoomList own = open(teacher).rooms();
    ASSERT_EQ(own.rooms_size(), 1);
    EXPECT_TRUE(own.rooms(0).owned() && own.rooms(0).name() == "class");
    EXPECT_EQ(open(ann).rooms().rooms_size(), 0);
  }
}

TEST_P(LastingRoom, IsOpenedByItsCodeUntilThePasswordChanges) {
  pb::Join by_code;
  by_code.set_code(ascii_lower(make_class(lobby_of("duel"), "moss").joined.code()));
  take_a_break(Seconds(68));
  EXPECT_EQ(open(ann).join(by_code), kNoError);
  teacher_returns().moderate("", [](auto& m) { m.set_password("fern"); });
  EXPECT_NE(open(bob).join(by_code), kNoError);
  world().run_for(Seconds(2));
  EXPECT_EQ(open(bob).join(by_code), pb::ERROR_CODE_WRONG_CODE);
}

TEST_P(LastingRoom, GoesAfterThirtyDaysUnusedHoweverOftenStrangersKnock) {
  make_class(lobby_of("duel"), "moss");
  take_a_break(std::chrono::days(20));
  EXPECT_EQ(open(ann).play("class"), pb::ERROR_CODE_WRONG_PASSWORD);
  take_a_break(std::chrono::days(11));
  EXPECT_EQ(open(teacher).play("class"), pb::ERROR_CODE_NO_SUCH_ROOM);
}

TEST_P(LastingRoom, IsClosedByItsOwner) {
  Tab& host = make_class(lobby_of("duel"));
  Tab& pupil = enter(ann);
  EXPECT_EQ(pupil.act([](auto& m) { m.mutable_close_room(); }), pb::ERROR_CODE_NOT_ALLOWED);
  host.act([](auto& m) { m.mutable_close_room(); });
  EXPECT_EQ(pupil.error.code(), pb::ERROR_CODE_ROOM_CLOSED);
  EXPECT_EQ(host.rooms().rooms_size(), 0);
}

TEST_P(LastingRoom, IsClosedByTheOperatorWhileParked) {
  make_class(lobby_of("duel"));
  take_a_break(Seconds(68));
  EXPECT_EQ(world().order(saved::AdminCommand::KIND_CLOSE_ROOM, "CLASS"), AdminResult::Done);
  EXPECT_EQ(open(teacher).play("class"), pb::ERROR_CODE_NO_SUCH_ROOM);
}

TEST_P(LastingRoom, CountsAgainstItsOwnersLimit) {
  for (int number = 0; number < kMaxRoomsOwned; ++number) {
    Tab& tab = open(teacher);
    ASSERT_EQ(tab.join(join_request(std::to_string(number), lobby_of("duel"))), kNoError);
    tab.drop();
  }
  take_a_break(Seconds(68));
  Tab& tab = open(teacher);
  EXPECT_EQ(tab.join(join_request("one more", lobby_of("duel"))), pb::ERROR_CODE_NOT_ALLOWED);
  EXPECT_THAT(tab.error.message(), testing::HasSubstr("You own 20 rooms"));
}

TEST_P(LastingRoom, TakesTheNextClassAfterOneLeftInMidGame) {
  Tab& host = make_class(lobby_of("wrap", 2));
  Tab& first = enter(ann);
  enter(bob);
  host.start();
  ASSERT_TRUE(world().run_until([&] { return first.snake().state == SnakeState::Alive; }));
  take_a_break(std::chrono::hours(2));
  const Tab& next = enter(browser("Cy"));
  EXPECT_EQ(next.state.activity(), pb::ACTIVITY_PAUSED);
  Tab& back = teacher_returns();
  EXPECT_EQ(back.end_match(), kNoError);
  EXPECT_TRUE(world().run_until([&] { return back.may(pb::ACTION_START); }, Seconds(10)));
}

TEST_P(LastingRoom, KeepsCupPointsThroughARenameASecondTabAndAnEarlyExit) {
  Tab& host = make_class(cup_of(2));
  Tab& first_tab = enter(ann);
  Tab& leaver = enter(bob);
  play_a_game(host);
  first_tab.rename("Annie");
  pb::Join take_over = join_request("class");
  take_over.set_take_over(true);
  ASSERT_EQ(open(ann).join(take_over), kNoError);
  leaver.leave();
  play_a_game(host);
  std::vector<std::tuple<std::string, std::uint32_t, std::uint32_t, int>> table;
  for (const pb::CupStanding& row : host.results.cup_standings())
    table.emplace_back(row.name(), row.place(), row.points(), row.games_size());
  EXPECT_THAT(table, testing::ElementsAre(std::tuple("Annie", 1, 2, 2), std::tuple("Bob", 2, 1, 1)));
}

using RoomsThatDoNotLast = WithTabs;

TEST_F(RoomsThatDoNotLast, ABotsLobbyGoesWhenEmpty) {
  Browser& bot = browser("Bot");
  bot.kind = pb::PLAYER_KIND_BOT;
  Tab& tab = open(bot);
  tab.join(join_request("pit", lobby_of("duel"), "moss"));
  tab.leave();
  EXPECT_EQ(open(bot).play("pit"), pb::ERROR_CODE_NO_SUCH_ROOM);
}

TEST_F(RoomsThatDoNotLast, AGameThatSeveralLeftKeepsNobodyOut) {
  Tab& ann = open("Ann");
  Tab& bob = open("Bob");
  for (Tab* tab : {&ann, &bob}) tab->join(join_request("pit", settings("wrap")));
  ASSERT_TRUE(world().run_until([&] { return bob.snake().state == SnakeState::Alive; }));
  ann.leave();
  bob.leave();
  EXPECT_EQ(open("Cy").play("pit"), kNoError);
}

}  // namespace
}  // namespace snakepit::server
