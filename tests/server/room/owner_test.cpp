// The owner decides, and clients are told what they may do.
#include <gmock/gmock.h>

#include "server/room/people/hosting.hpp"
#include "tests/server/simulation/any_server.hpp"

namespace snakepit::server {
namespace {

using testing::ElementsAre;

struct Owner : WithTabs {
  Tab& host(const pb::RoomSettings& asked, bool watch, const std::string& password = "") {
    Tab& tab = open(teacher);
    pb::Join join = join_request("class", asked, password);
    join.set_watch(watch);
    EXPECT_EQ(tab.join(join), kNoError);
    key = tab.joined.invite_key();
    return tab;
  }

  Tab& enter(Browser& pupil) {
    Tab& tab = open(pupil);
    EXPECT_EQ(tab.play("class", key), kNoError) << tab.error.message();
    return tab;
  }

  Browser& bot(const std::string& name) {
    Browser& made = browser(name);
    made.kind = pb::PLAYER_KIND_BOT;
    return made;
  }

  Browser& teacher = browser("Teacher");
  Browser& ann = browser("Ann");
  Browser& bob = browser("Bob");
  std::string key;
};

TEST_F(Owner, WhoOnlyWatchesStartsTheMatchAlone) {
  Tab& owner = host(lobby_of("duel"), true);
  enter(ann).ready();
  enter(bot("Bot")).ready();
  world().run_for(Seconds(60));
  EXPECT_EQ(owner.state.activity(), pb::ACTIVITY_WAITING);
  owner.start();
  EXPECT_EQ(owner.state.activity(), pb::ACTIVITY_RUNNING);
}

TEST_F(Owner, WhoPlaysWaitsForSomeoneWhoReloads) {
  Tab& owner = host(lobby_of("duel"), false);
  Tab& unready = enter(ann);
  owner.ready();
  unready.drop();
  world().run_for(Seconds(5));
  EXPECT_EQ(owner.state.activity(), pb::ACTIVITY_WAITING);
  enter(ann).ready();
  EXPECT_EQ(owner.state.activity(), pb::ACTIVITY_RUNNING);
}

TEST_F(Owner, IsReplacedOnlyAfterAWhileAndNotByABotOrAMutedPlayer) {
  Tab& owner = host(cup_of(2), true);
  const Tab& robot = enter(bot("Bot"));
  const Tab& muted = enter(ann);
  const Tab& trusted = enter(bob);
  owner.moderate("Ann", [](auto& m) { m.set_mute(true); });
  owner.drop();
  world().run_for(kActingHostDelay - Seconds(1));
  EXPECT_EQ(trusted.permissions.role(), pb::ROLE_GUEST);
  world().run_for(Seconds(2));
  EXPECT_THAT((std::array{robot.permissions.role(), muted.permissions.role(), trusted.permissions.role()}),
              ElementsAre(pb::ROLE_GUEST, pb::ROLE_GUEST, pb::ROLE_ACTING_HOST));
}

TEST_F(Owner, HasAnActingHostWhoKeepsTheGameGoingAndDestroysNothing) {
  Tab& owner = host(cup_of(2), true);
  Tab& acting = enter(ann);
  enter(bob);
  owner.leave();
  EXPECT_THAT(acting.permissions.actions(), ElementsAre(pb::ACTION_PLAY, pb::ACTION_CHAT, pb::ACTION_START));
  EXPECT_EQ(acting.start(), kNoError);
  EXPECT_EQ(acting.pause(true), kNoError);
  EXPECT_THAT(
      (std::array{acting.end_match(), acting.kick(bob), acting.act([](auto& m) { m.mutable_configure(); }),
                  acting.moderate("Bob", [](auto& m) { m.set_mute(true); }),
                  acting.act([](auto& m) { m.mutable_close_room(); })}),
      testing::Each(pb::ERROR_CODE_NOT_ALLOWED));
}

TEST_F(Owner, OfAPlainRoomAloneChangesItsGame) {
  Tab& owner = host(settings("wrap"), true);
  Tab& acting = enter(ann);
  owner.leave();
  ASSERT_EQ(acting.permissions.role(), pb::ROLE_ACTING_HOST);
  EXPECT_EQ(acting.act([](auto& m) { m.mutable_configure(); }), pb::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(Owner, IsToldWhenAnAddressCannotBeBlocked) {
  Tab& owner = host(lobby_of("duel"), false);
  enter(ann).leave();
  EXPECT_EQ(owner.kick(ann, true), pb::ERROR_CODE_NOT_ALLOWED);
  EXPECT_EQ(open(ann).play("class"), pb::ERROR_CODE_KICKED);
}

TEST_F(Owner, WhoSetsAPasswordLeavesThePublicScoresOnTheLeaderboard) {
  Tab& owner = host(settings("wrap"), false);
  owner.strategy = Strategy::Greedy;
  ASSERT_TRUE(world().run_until([&] { return owner.snake().score > 0; }));
  owner.moderate("", [](auto& m) { m.set_password("moss"); });
  EXPECT_GT(owner.leaderboard("wrap").own().best(), 0U);
}

TEST(PrivateRoom, RefusesAJoinThatWasCheckedAgainstItsLastPassword) {
  const RoomDefaults defaults;
  Room room(1,
            {.name = "den",
             .config = make_room_config({}, defaults, 1),
             .password_digest = "digest",
             .invite_key = "new"},
            {defaults});
  EXPECT_TRUE(room.join({.player = {1, "Ann"}, .checked_key = "old"}, {}));
  EXPECT_FALSE(room.join({.player = {1, "Ann"}, .checked_key = "new"}, {}));
}

TEST_F(Owner, GetsATeamGameThatEndsByItself) {
  const Tab& owner = host(settings("wrap", [](auto& s) { s.set_teams(2); }), false);
  EXPECT_TRUE(world().run_until([&] { return owner.results.teams_size() == 2; }, Seconds(200)));
}

TEST_F(Owner, AloneSeesWhoIsWatching) {
  const Tab& owner = host(lobby_of("duel"), false);
  const Tab& pupil = enter(ann);
  Tab& watcher = open(bob);
  watcher.watch("class");
  open("").watch("class");
  ASSERT_EQ(owner.permissions.watchers_size(), 1);
  EXPECT_EQ(std::pair(owner.permissions.watchers(0).name(), owner.permissions.other_watchers()),
            std::pair(std::string("Bob"), 1U));
  EXPECT_EQ(pupil.permissions.watchers_size() + pupil.permissions.other_watchers(), 0U);
  watcher.leave();
  EXPECT_EQ(owner.permissions.watchers_size(), 0);
}

TEST_F(Owner, KicksAPlayerFromEveryTabAndUnderEveryName) {
  Tab& owner = host(lobby_of("duel"), false);
  Tab& seated = enter(ann);
  Tab& watching = open(ann);
  watching.watch("class");
  owner.kick(ann);
  EXPECT_FALSE(seated.inside() || watching.inside());
  seated.rename("Angel");
  EXPECT_EQ(seated.watch("class"), pb::ERROR_CODE_KICKED);
}

TEST_F(Owner, BlocksWatchersFromAKickedAddressButNotClassmates) {
  ann.ip = bob.ip = "192.0.2.1";
  Tab& owner = host(lobby_of("duel"), false, "moss");
  enter(ann);
  enter(bob).leave();
  owner.kick(ann, true);
  for (const std::string name : {"", "New Name"}) {
    Browser& disguise = browser(name);
    disguise.ip = ann.ip;
    EXPECT_EQ(open(disguise).watch("class", key), pb::ERROR_CODE_KICKED) << name;
  }
  enter(bob);
}

TEST_F(Owner, CannotRenameAnyoneToAnotherPlayersName) {
  Tab& owner = host(lobby_of("duel"), false);
  open("Champion");
  EXPECT_EQ(owner.moderate("Teacher", [](auto& m) { m.set_rename("champion"); }),
            pb::ERROR_CODE_BAD_SETTINGS);
  EXPECT_EQ(owner.moderate("Teacher", [](auto& m) { m.set_rename("Sir"); }), kNoError);
  EXPECT_EQ(owner.moderate("Sir", [](auto& m) { m.set_rename("Teacher"); }), kNoError);
}

TEST_F(Owner, WhoRemovesThePasswordInMidRoundKeepsThatRoundPrivate) {
  Tab& owner = host(lobby_of("duel"), false, "moss");
  enter(ann);
  owner.start();
  ASSERT_TRUE(world().run_until([&] { return owner.snake().state == SnakeState::Alive; }));
  owner.moderate("", [](auto& m) { m.set_password(""); });
  ASSERT_TRUE(world().run_until([&] { return owner.view.progress.phase == Phase::RoundOver; }));
  EXPECT_EQ(owner.replays().replays_size(), 1);
  EXPECT_EQ(open("Stranger").replays().replays_size(), 0);
}

TEST_F(Owner, GivesALinkThatOthersGuessesDoNotHoldUp) {
  host(lobby_of("duel"), false, "moss");
  Tab& guesser = open(bob);
  int tries = 0;
  while (guesser.join(join_request("class", {}, "guess")) == pb::ERROR_CODE_WRONG_PASSWORD) ++tries;
  EXPECT_EQ(tries, 20);
  enter(ann);
}

using Seats = Owner;

TEST_F(Seats, ASecondTabIsOfferedTheSeatAndGetsNoOther) {
  host(lobby_of("duel"), false);
  Tab& first = enter(ann);
  Tab& second = open(ann);
  EXPECT_EQ(second.play("class"), pb::ERROR_CODE_SEAT_IN_USE);
  pb::Join take_over = join_request("class");
  take_over.set_take_over(true);
  EXPECT_EQ(second.join(take_over), kNoError);
  EXPECT_EQ(first.error.code(), pb::ERROR_CODE_SEAT_MOVED);
  EXPECT_EQ(second.state.members_size(), 2);
}

TEST_F(Seats, ALockedRoomGivesNoSecondSeatToAPlayersBot) {
  Tab& owner = host(lobby_of("duel"), false);
  enter(ann);
  owner.moderate("", [](auto& m) { m.set_lock(true); });
  EXPECT_EQ(open(bot("Ann")).play("class"), pb::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(Seats, AChosenTeamOutlastsTheSeat) {
  pb::RoomSettings teams = lobby_of("duel");
  teams.set_teams(2);
  Tab& owner = host(teams, true);
  Tab& pupil = enter(ann);
  owner.moderate("Ann", [](auto& m) { m.set_team(2); });
  pupil.leave();
  EXPECT_EQ(enter(ann).member(ann)->team(), 2U);
}

using Guests = Owner;

TEST_F(Guests, AreNotOfferedToEndTheOwnersPause) {
  Tab& owner = host(settings("wrap"), true);
  Tab& guest = enter(ann);
  owner.pause(true);
  EXPECT_FALSE(guest.may(pb::ACTION_RESUME));
  EXPECT_EQ(guest.pause(false), pb::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(Guests, EndTheirOwnPauseAfterSomeoneHasJoined) {
  host(settings("wrap"), true);
  Tab& guest = enter(ann);
  ASSERT_EQ(guest.pause(true), kNoError);
  EXPECT_FALSE(enter(bob).may(pb::ACTION_RESUME));
  EXPECT_TRUE(guest.may(pb::ACTION_RESUME));
  EXPECT_EQ(guest.pause(false), kNoError);
}

using StandingRooms = Owner;

TEST_F(StandingRooms, StartWithoutAnIdlePlayer) {
  start_servers(false, {.policy = {.standing_rooms = {{"class", lobby_of("duel")}}}});
  Tab& eager = enter(ann);
  enter(bob);
  eager.ready();
  EXPECT_TRUE(eager.state.activity() == pb::ACTIVITY_WAITING && eager.state.until_us() != 0);
  EXPECT_TRUE(world().run_until([&] { return eager.state.activity() == pb::ACTIVITY_RUNNING; }, Seconds(31)));
}

TEST_F(StandingRooms, ThatArePrivatePublishNothing) {
  start_servers(false, {.policy = {.standing_rooms = {{"class", settings("wrap"), "moss"}}}});
  Tab& player = open(ann);
  player.strategy = Strategy::Greedy;
  player.join(join_request("class", {}, "moss"));
  ASSERT_TRUE(world().run_until([&] { return player.snake().score > 0; }));
  player.leave();
  EXPECT_EQ(player.replays().replays_size(), 1);
  Tab& stranger = open(bob);
  EXPECT_EQ(stranger.replays().replays_size() + stranger.leaderboard("wrap").standings_size(), 0);
}

}  // namespace
}  // namespace snakepit::server
