#include <gmock/gmock.h>

#include "server/store/sqlite/sqlite.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

struct Resume : testing::Test {
  World world{{.house_bots = 1}};

  Player& playing(const std::string& name, const std::string& room = "pit") {
    Player& player = world.enter(name, room, settings("wrap"));
    player.strategy = Strategy::Survivor;
    EXPECT_TRUE(world.run_until([&] { return player.is(SnakeState::Alive) && player.snake().score > 0; }));
    return player;
  }

  bool comes_to(Player& player, Activity activity, Duration limit = Seconds(60)) {
    return world.run_until(
        [&] {
          return player.session.link() == Link::Online && player.view().synced &&
                 player.view().room.activity == activity;
        },
        limit);
  }

  // Just after a tick has arrived, so that no other is on its way.
  View crash_after_a_tick(Player& player) {
    const Tick tick = player.view().tick;
    world.run_until([&] { return player.view().tick > tick; });
    world.crash();
    world.run_for(Millis(50));
    return player.view();
  }
};

TEST_F(Resume, AfterACrashIsFromTheTickLastSeenAfterACountdown) {
  Player& one = playing("one");
  Player& two = playing("two");
  const View before = crash_after_a_tick(one);
  EXPECT_EQ(one.session.link(), Link::Reconnecting);
  world.restart();
  ASSERT_TRUE(comes_to(two, Activity::Resuming));
  world.run_for(Millis(1900));
  EXPECT_TRUE(same_board(one.view(), before));
  EXPECT_EQ(one.session.seat(), 0);
  EXPECT_TRUE(world.run_until([&] { return one.view().tick == before.tick + 1; }, Millis(400)));
}

TEST_F(Resume, WaitsForAPlayerAndThenTenSecondsForTheRest) {
  Player& one = playing("one");
  Player& two = playing("two");
  Player& spectator = world.watch("pit");
  one.redials = two.redials = false;
  const View before = crash_after_a_tick(spectator);
  world.restart();
  world.run_for(Seconds(100));
  EXPECT_EQ(spectator.view().room.activity, Activity::Suspended);
  one.dial();
  ASSERT_TRUE(comes_to(one, Activity::Gathering));
  EXPECT_FALSE(comes_to(one, Activity::Resuming, Millis(9900)));
  EXPECT_EQ(spectator.view().tick, before.tick);
  ASSERT_TRUE(comes_to(one, Activity::Running, Millis(2200)));
  EXPECT_TRUE(world.run_until([&] { return one.view().snakes[two.session.seat().value()].away; }));
}

TEST_F(Resume, DaysAfterQuittingIsByNameAndOnlyForThatPlayer) {
  Player& one = playing("one", "");
  const View before = one.view();
  one.session.leave();
  EXPECT_EQ(world.connect("stranger").rooms().total(), 0U);
  world.shut_down();
  world.wall_clock_skip = std::chrono::days(29);
  world.restart();
  Player& again = world.connect("one");
  EXPECT_TRUE(again.rooms().rooms(0).yours());
  again.join("", settings("wrap"));
  EXPECT_TRUE(same_board(again.view(), before));
  EXPECT_TRUE(comes_to(again, Activity::Running, Millis(2200)));
}

TEST_F(Resume, IsNotOfferedAfterThirtyDaysButTheScoreCounts) {
  playing("one").session.leave();
  world.run_for(Seconds(1));
  world.shut_down();
  world.wall_clock_skip = std::chrono::days(31);
  world.restart();
  EXPECT_EQ(world.connect("one").rooms().total(), 0U);
  EXPECT_TRUE(inspect_sqlite_store(world.folder()).contents.rooms.empty());
  const pb::Standing standing = world.connect("one").leaderboard("wrap").own();
  EXPECT_EQ(standing.best(), 1U);
  EXPECT_NE(standing.replay(), 0U);
}

TEST_F(Resume, BringsBackARoomThatWasPausedForLong) {
  Player& bot = world.enter("bot", "pit", {}, PlayerKind::Bot);
  bot.tell([](auto& m) { m.mutable_pause()->set_paused(true); });
  world.wall_clock_skip = std::chrono::hours(5);
  world.crash();
  world.run_for(Millis(50));
  world.restart();
  EXPECT_TRUE(comes_to(bot, Activity::Paused));
}

TEST_F(Resume, AfterAShutdownLosesNothingAndNeedsNoJournal) {
  Player& one = playing("one");
  world.shut_down();
  world.run_for(Millis(50));
  EXPECT_EQ(one.last_error(), pb::ERROR_CODE_SHUTTING_DOWN);
  EXPECT_TRUE(inspect_sqlite_store(world.folder()).contents.rooms.at(0).entries.empty());
  const View before = one.view();
  world.restart();
  ASSERT_TRUE(comes_to(one, Activity::Resuming));
  EXPECT_TRUE(same_board(one.view(), before));
}

TEST_F(Resume, FindsTheSnakePilotedAndScorelessWhileOthersPlayedOn) {
  Player& one = playing("one");
  Player& two = playing("two");
  one.redials = false;
  one.drop();
  const SnakeView& seen = two.view().snakes[0];
  ASSERT_TRUE(world.run_until([&] { return seen.away; }));
  const Status dropped = seen;
  ASSERT_TRUE(world.run_until([&] { return seen.length() > dropped.length(); }, Seconds(25)));
  one.dial();
  ASSERT_TRUE(comes_to(one, Activity::Running));
  EXPECT_EQ(one.session.seat(), 0);
  EXPECT_EQ(one.snake().score, dropped.score);
}

TEST_F(Resume, ComesTooLateForASeatLeftForMinutes) {
  Player& one = playing("one");
  Player& two = playing("two");
  one.redials = false;
  one.drop();
  EXPECT_TRUE(world.run_until(
      [&] { return two.view().room.member(0) == nullptr || two.view().room.member(0)->name != "one"; },
      Seconds(92)));
}

TEST_F(Resume, SurvivesTheLateCloseOfTheOldConnection) {
  Player& one = playing("one");
  const auto old = one.wire;
  one.drop(false);
  ASSERT_TRUE(comes_to(one, Activity::Running));
  old->hang_up();
  const Tick tick = one.view().tick;
  world.run_for(Seconds(20));
  EXPECT_GT(one.view().tick, tick + 100);
  EXPECT_EQ(one.view().room.members.size(), 2U);
  EXPECT_FALSE(one.snake().away);
}

TEST_F(Resume, DoesNotLetASecondClientOrAnotherPlayerTakeALiveSeat) {
  Player& one = playing("one");
  pb::Join theft;
  theft.set_room("pit");
  theft.set_token(one.replies.back().joined().token());
  ASSERT_EQ(theft.token().size(), 16U);
  world.connect("thief").session.join(theft);
  EXPECT_EQ(world.enter("one", "pit").last_error(), pb::ERROR_CODE_SEAT_IN_USE);
  EXPECT_TRUE(one.session.in_room());
}

TEST_F(Resume, KeepsNamesAndOnlyAHashOfTheirSecrets) {
  world.connect("Zoë", PlayerKind::Person, "a very private secret");
  world.run_for(Millis(50));
  world.crash();
  world.restart();
  EXPECT_EQ(world.connect("ZOË").session.problem_code(), pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_EQ(world.connect("zoë", PlayerKind::Person, "a very private secret").session.welcome().name(),
            "Zoë");
  world.shut_down();
  EXPECT_EQ(contents_of(world.folder() / "snakepit.db").find("private"), std::string::npos);
}

TEST_F(Resume, SetsADamagedRoomAsideAndKeepsTheRest) {
  Player& one = playing("one", "sound");
  Player& two = playing("two", "damaged");
  world.shut_down();
  Database(world.folder() / "snakepit.db", Database::Access::ReadWrite)
      .script("UPDATE rooms SET checkpoint = substr(checkpoint, 1, 90) WHERE instr(checkpoint, 'damaged')");
  const Tick reached = two.view().tick;
  world.restart();
  EXPECT_TRUE(comes_to(one, Activity::Resuming));
  EXPECT_TRUE(world.run_until([&] { return two.view().tick < reached; }));
  EXPECT_EQ(inspect_sqlite_store(world.folder()).faults.size(), 1U);
}

TEST_F(Resume, NoTickIsShownBeforeItIsCommitted) {
  Player& one = playing("one");
  const Tick tick = one.view().tick;
  world.disk_delay = Millis(400);
  world.run_for(Millis(500));
  EXPECT_EQ(one.view().tick, tick);
  world.disk_delay = {};
  world.run_for(Seconds(2));
  EXPECT_GT(one.view().tick, tick);
}

TEST_F(Resume, QueriesDoNotWaitForTheWriter) {
  Player& one = playing("one");
  world.disk_delay = Seconds(8);
  const Time start = world.now();
  EXPECT_EQ(one.leaderboard("wrap").mode(), "wrap");
  EXPECT_LT(world.now() - start, Millis(200));
}

TEST_F(Resume, ADeletedDataFolderIsReportedWhetherOrNotAnyonePlays) {
  std::filesystem::remove_all(world.folder());
  world.run_for(Seconds(2));
  EXPECT_TRUE(world.node().metrics().store.upkeep_failing);
  EXPECT_THAT(world.connect("one").session.problem(), testing::HasSubstr("database"));
}

struct DiskTrouble : Resume, testing::WithParamInterface<bool> {};

TEST_P(DiskTrouble, PausesPlayWithAReasonUntilItIsOver) {
  Player& one = playing("one");
  if (GetParam()) {
    world.disk_delay = Seconds(8);
  } else {
    world.disk_fails = true;
  }
  ASSERT_TRUE(world.run_until([&] { return one.session.stalled(); }, Millis(1300)));
  const Tick tick = one.view().tick;
  world.run_for(Seconds(6));
  EXPECT_EQ(one.view().tick, tick);
  world.disk_delay = {};
  world.disk_fails = false;
  ASSERT_TRUE(comes_to(one, Activity::Resuming));
  EXPECT_TRUE(world.run_until([&] { return one.view().tick > tick + 5 && !one.session.stalled(); }));
}

TEST_F(Resume, AShutdownWhileTheDiskFailsUndoesNothingThatWasSeen) {
  Player& one = playing("one");
  world.disk_fails = true;
  world.run_for(Seconds(5));
  const View seen = one.view();
  world.shut_down();
  world.disk_fails = false;
  world.restart();
  ASSERT_TRUE(comes_to(one, Activity::Resuming));
  EXPECT_TRUE(same_board(one.view(), seen));
}

INSTANTIATE_TEST_SUITE_P(FullOrStalled, DiskTrouble, testing::Bool());

}  // namespace
}  // namespace snakepit::server
