#include <gtest/gtest.h>

#include "tests/server/simulation/world.hpp"

namespace snakepit::server {
namespace {

std::vector<Direction> headings_over(World& world, Player& player, int ticks) {
  std::vector<Direction> headings;
  player.on_snapshot = [&](const Arrival&) { headings.push_back(player.snake().heading); };
  world.run_until([&] { return std::ssize(headings) == ticks; });
  player.on_snapshot = nullptr;
  return headings;
}

TEST(Turns, QueueThreeAndDropRepeatsAndReversals) {
  using enum Direction;
  World world;
  Player& one = world.enter("one", "pit");
  ASSERT_TRUE(world.run_until([&] { return one.is(SnakeState::Alive); }));
  for (const Direction turn : {Left, Right, Up, Up, Down, Left, Down, Right}) one.session.turn(turn);
  EXPECT_EQ(one.session.pending_turns().size(), 3U);
  EXPECT_EQ(headings_over(world, one, 4), (std::vector{Up, Left, Down, Down}));
  EXPECT_TRUE(one.session.pending_turns().empty());
}

TEST(Turns, AimedSkipTheQueueAndAreDroppedWhenLate) {
  using enum Direction;
  World world;
  Player& one = world.enter("one", "pit");
  ASSERT_TRUE(world.run_until([&] { return one.is(SnakeState::Alive); }));
  one.session.turn(Up);
  one.session.aim(Down, one.view().tick + 1);
  EXPECT_EQ(headings_over(world, one, 2), (std::vector{Down, Down}));
  one.session.aim(Left, one.view().tick);
  EXPECT_EQ(headings_over(world, one, 1), (std::vector{Down}));
  one.session.aim(Up, one.view().tick + 1);
  EXPECT_EQ(headings_over(world, one, 1), (std::vector{Down}));
}

TEST(Turns, NeverKillOnTheNeckOfASnakeThatStartsSideOn) {
  World world;
  Player& one = world.enter("one", "pit", settings("wrap"));
  ASSERT_TRUE(world.run_until([&] { return one.is(SnakeState::Alive); }));
  one.session.turn(Direction::Right);
  one.session.aim(Direction::Down, one.view().tick + 2);
  EXPECT_EQ(headings_over(world, one, 2), (std::vector{Direction::Up, Direction::Up}));
  EXPECT_TRUE(one.is(SnakeState::Alive));
}

TEST(Ticks, ComeWhenTheScheduleSays) {
  World world;
  Player& one = world.enter("one", "pit");
  int seen = 0;
  one.on_snapshot = [&](const Arrival& arrival) {
    const Duration late =
        arrival.at - one.session.server_clock().local(one.view().schedule.due_at(one.view().tick));
    EXPECT_LT(std::chrono::abs(late), Millis(10));
    ++seen;
  };
  world.run_for(Seconds(15));
  EXPECT_NEAR(seen, 100, 1);
}

TEST(Ticks, CatchUpTwoAfterAStallAndCountTheRest) {
  World world({.stores = false});
  Player& one = world.enter("one", "pit");
  ASSERT_TRUE(world.run_until([&] { return one.view().tick == 5; }));
  world.freeze(Millis(150 * 10 + 20));
  world.run_for(Millis(50));
  EXPECT_EQ(one.view().tick, 5U + 1 + 2);
  EXPECT_EQ(one.view().schedule.skipped, 7U);
}

TEST(QuickMatch, FillsARoomOfTheSameSettingsBeforeMakingAnother) {
  World world;
  const pb::RoomSettings pair = settings("Wrap", [](auto& s) { s.set_seats(2); });
  pb::Join request;
  *request.mutable_settings() = pair;
  std::vector<Player*> players;
  for (const char* name : {"a", "b", "c", "d", "e"}) players.push_back(&world.connect(name));
  for (Player* player : players) player->session.join(request);
  Player& other = world.enter("other", "", settings("duel"));
  std::vector<int> sizes;
  const pb::RoomList list = other.rooms();
  for (const pb::RoomSummary& room : list.rooms()) sizes.push_back(static_cast<int>(room.players()));
  EXPECT_EQ(sizes, (std::vector{2, 2, 1, 1}));
  EXPECT_FALSE(other.session.is_host());
}

TEST(Rooms, AreFoundByNameInAnyCaseAndGoAwayWhenEmpty) {
  World world;
  Player& one = world.enter("one", "Café", {}, PlayerKind::Bot);
  Player& two = world.enter("two", "CAFÉ", {}, PlayerKind::Bot);
  EXPECT_EQ(two.view().room.members.size(), 2U);
  one.session.leave();
  two.session.leave();
  EXPECT_EQ(one.rooms().total(), 0U);
  EXPECT_EQ(world.watch("café").last_error(), pb::ERROR_CODE_NO_SUCH_ROOM);
  EXPECT_TRUE(inspect_sqlite_store(world.folder()).contents.rooms.empty());
}

TEST(Rooms, RefuseBadSettingsAndKeepTheConnection) {
  World world;
  Player& one = world.connect("one");
  for (const pb::RoomSettings& bad :
       {settings("chess"), settings("", [](auto& s) { s.set_width(4'000'000'000); }),
        settings("", [](auto& s) { s.set_map("../etc"); }),
        settings("", [](auto& s) { s.set_map_text("x"); })}) {
    one.join("pit", bad);
    EXPECT_EQ(one.last_error(), pb::ERROR_CODE_BAD_SETTINGS);
  }
  one.join("\x1b[2J");
  EXPECT_EQ(one.last_error(), pb::ERROR_CODE_BAD_SETTINGS);
  one.join("pit",
           settings("maze", [](auto& s) { s.set_map_text("......\n......\n..##..\n......\n......"); }));
  EXPECT_EQ((one.view().tiles[{2, 2}].ground), Ground::Wall);
}

TEST(HouseBots, FillSeatsPlayAndGiveWay) {
  World world({.house_bots = 3});
  Player& one = world.enter("one", "pit", settings("classic", [](auto& s) { s.set_seats(3); }));
  EXPECT_EQ(one.view().room.members.size(), 3U);
  EXPECT_TRUE(
      world.run_until([&] { return one.view().snakes[1].total > 0 && one.view().snakes[2].total > 0; }));
  world.enter("two", "pit");
  Player& three = world.enter("three", "pit");
  for (const MemberView& member : three.view().room.members) EXPECT_EQ(member.kind, PlayerKind::Person);
  EXPECT_EQ(world.enter("four", "pit").last_error(), pb::ERROR_CODE_ROOM_FULL);
  three.session.leave();
  world.run_for(Seconds(1));
  EXPECT_EQ(one.view().room.members.back().kind, PlayerKind::House);
  EXPECT_EQ(one.desyncs, 0);
}

TEST(HouseBots, DoNotKeepADeadPlayerWaitingLong) {
  for (const char* mode : {"duel", "endless"}) {
    World world({.stores = false, .house_bots = 3});
    Player& one = world.enter("one", "pit", settings(mode));
    ASSERT_TRUE(world.run_until([&] { return one.is(SnakeState::Dead); }));
    EXPECT_TRUE(world.run_until([&] { return one.view().progress.round == 2; }, Seconds(15))) << mode;
  }
}

TEST(Host, HoldsEachMatchUntilAllAreReady) {
  World world;
  Player& host =
      world.enter("host", "pit", settings("duel", [](auto& s) { s.set_hold(true), s.set_first_to(1); }));
  Player& guest = world.enter("guest", "pit");
  host.tell([](auto& m) { m.mutable_ready()->set_ready(true); });
  world.run_for(Seconds(5));
  EXPECT_EQ(host.view().tick, 0U);
  guest.tell([](auto& m) { m.mutable_ready()->set_ready(true); });
  host.strategy = Strategy::Survivor;
  ASSERT_TRUE(world.run_until([&] { return guest.view().progress.phase == Phase::MatchOver; }));
  EXPECT_EQ(guest.view().progress.winner, host.session.seat());
  ASSERT_TRUE(world.run_until([&] { return guest.view().room.activity == Activity::Waiting; }));
  host.tell([](auto& m) { m.mutable_start(); });
  EXPECT_TRUE(world.run_until([&] { return guest.is(SnakeState::Alive); }));
}

TEST(Host, AlonePausesAndKicks) {
  World world;
  Player& host = world.enter("host", "pit");
  Player& guest = world.enter("guest", "pit");
  guest.tell([](auto& m) { m.mutable_pause()->set_paused(true); });
  EXPECT_EQ(guest.last_error(), pb::ERROR_CODE_NOT_ALLOWED);
  guest.tell([](auto& m) { m.mutable_kick()->set_seat(0); });
  host.tell([](auto& m) { m.mutable_pause()->set_paused(true); });
  const Tick paused_at = guest.view().tick;
  world.run_for(Seconds(30));
  EXPECT_EQ(guest.view().tick, paused_at);
  host.tell([](auto& m) { m.mutable_pause()->set_paused(false); });
  EXPECT_EQ(guest.view().room.activity, Activity::Resuming);
  EXPECT_TRUE(world.run_until([&] { return guest.view().tick > paused_at; }));

  host.tell([](auto& m) { m.mutable_kick()->set_seat(1); });
  EXPECT_FALSE(guest.session.in_room());
  guest.join("pit");
  EXPECT_EQ(guest.last_error(), pb::ERROR_CODE_KICKED);
}

TEST(Host, ChangesTheModeWithoutUnseatingAnyoneAndHandsOverOnLeaving) {
  World world({.house_bots = 2});
  Player& host = world.enter("host", "pit");
  Player& guest = world.enter("guest", "pit");
  const auto seat = guest.session.seat();
  host.tell([](auto& m) { m.mutable_configure()->mutable_settings()->set_seats(1); });
  EXPECT_EQ(host.last_error(), pb::ERROR_CODE_BAD_SETTINGS);
  host.tell([](auto& m) { m.mutable_configure()->mutable_settings()->set_mode("duel"); });
  ASSERT_TRUE(world.run_until([&] { return guest.is(SnakeState::Alive); }));
  EXPECT_EQ(guest.view().board.width, 11);
  EXPECT_EQ(guest.session.seat(), seat);
  EXPECT_EQ(guest.desyncs, 0);
  host.session.leave();
  EXPECT_TRUE(world.run_until([&] { return guest.session.is_host(); }));
}

TEST(Pause, IsForALonePersonInAQuickMatchToo) {
  World world({.house_bots = 3});
  Player& one = world.enter("one", "");
  one.tell([](auto& m) { m.mutable_pause()->set_paused(true); });
  EXPECT_EQ(one.view().room.activity, Activity::Paused);
  world.enter("two", one.view().room.name);
  EXPECT_TRUE(world.run_until([&] { return one.view().room.activity == Activity::Running; }));
}

TEST(Contest, TicksWhenAllHaveAnsweredOrTheDeadlinePasses) {
  World world({.stores = false});
  const pb::RoomSettings contest = settings("wrap", [](auto& s) { s.set_contest(true), s.set_tick_ms(500); });
  Player& quick = world.connect("quick", PlayerKind::Bot);
  quick.strategy = Strategy::Survivor;
  quick.respawns = true;
  quick.join("pit", contest);
  world.run_for(Seconds(3));
  EXPECT_GT(quick.view().tick, 500U);
  EXPECT_EQ(quick.session.link(), Link::Online) << "answers are no flood";
  Player& silent = world.enter("silent", "pit");
  ASSERT_TRUE(world.run_until([&] { return silent.is(SnakeState::Alive); }));
  const Tick before = silent.view().tick;
  world.run_for(Millis(2100));
  EXPECT_EQ(silent.view().tick - before, 4U);
}

TEST(Host, HasAStandInWhileAwayAndAnHeirWhenOnlyWatching) {
  World world;
  Player& host = world.enter("host", "pit");
  Player& guest = world.enter("guest", "pit");
  world.enter("third", "pit");
  host.tell([](auto& m) { m.mutable_pause()->set_paused(true); });
  host.redials = false;
  host.drop();
  ASSERT_TRUE(world.run_until([&] { return guest.session.is_host(); }));
  guest.tell([](auto& m) { m.mutable_pause()->set_paused(false); });
  EXPECT_EQ(guest.view().room.activity, Activity::Resuming);
  host.dial();
  EXPECT_TRUE(world.run_until([&] { return !guest.session.is_host() && host.session.is_host(); }));

  Player& teacher = world.connect("teacher");
  teacher.join("class", settings("wrap"), true);
  Player& pupil = world.enter("pupil", "class");
  EXPECT_EQ(pupil.view().room.host, "teacher");
  teacher.session.leave();
  EXPECT_TRUE(world.run_until([&] { return pupil.session.is_host(); }));
}

TEST(QuickMatch, DoesNotSendABotToTheSavedGameOfThePersonOfThatName) {
  World world;
  const pb::RoomSettings solo = settings("wrap", [](auto& s) { s.set_seats(1); });
  Player& person = world.enter("one", "", solo);
  ASSERT_TRUE(world.run_until([&] { return person.is(SnakeState::Alive); }));
  person.session.leave();
  Player& bot = world.enter("one", "", solo, PlayerKind::Bot);
  EXPECT_TRUE(bot.session.in_room());
  EXPECT_NE(bot.view().room.name, person.view().room.name);
}

}  // namespace
}  // namespace snakepit::server
