// The daily course, and what is offered at the end of a game.
#include <gmock/gmock.h>

#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;

constexpr const char* kDay = "2027-01-31";

FakeRoom daily_room(const std::string& name, const std::string& day, Tick first_tick) {
  FakeRoom room({name});
  room.state.mutable_daily()->set_day(day);
  room.state.mutable_daily()->set_attempt(1);
  room.state.set_leaderboard("daily:" + day);
  room.tick = first_tick;
  room.match_ends_at = first_tick + 4000;
  return room;
}

struct Daily : testing::Test {
  void start_run(const Launch& launch = {.daily = true}) {
    app.room = daily_room("Ada", kDay, 1000);
    app.room.rock = {20, 10};
    app.start(launch);
    app.welcome();
    app.seat_in_room();
  }

  void set_activity(pb::Activity activity) {
    app.room.state.set_activity(activity);
    app.hear(app.room.room());
  }

  void end_run() {
    set_activity(pb::ACTIVITY_WAITING);
    app.hear(app.room.delta(Death{.cause = Cause::Wall, .score = 40}));
  }

  void hear_board(std::uint64_t own_replay, std::uint64_t replay_above) {
    pb::ServerMessage message;
    pb::Leaderboard& board = *message.mutable_leaderboard();
    board.set_mode(std::string("daily:") + kDay);
    board.mutable_daily()->set_today(kDay);
    board.mutable_daily()->set_attempts_left(2);
    board.mutable_own()->set_best(55);
    board.mutable_own()->set_rank(2);
    board.mutable_own()->set_replay(own_replay);
    board.mutable_above()->set_replay(replay_above);
    app.hear(message);
  }

  void hear_replay(std::uint64_t id, const std::string& file) {
    ASSERT_EQ(app.last(pb::ClientMessage::kGetReplay).get_replay().id(), id);
    pb::ServerMessage message;
    message.mutable_replay_chunk()->set_id(id);
    message.mutable_replay_chunk()->set_total(file.size());
    message.mutable_replay_chunk()->set_data(file);
    app.hear(message);
  }

  TestApp app;
};

TEST_F(Daily, IsOnePressFromTheTitleScreen) {
  app.start_at_title();
  app.choose("Daily course");
  EXPECT_TRUE(app.last(pb::ClientMessage::kJoin).join().daily());
}

TEST_F(Daily, APauseHidesTheCourse) {
  start_run();
  const auto ground = [&] { return app.scene().view->tiles[*app.room.rock].ground; };
  EXPECT_EQ(ground(), Ground::Rock);
  set_activity(pb::ACTIVITY_PAUSED);
  EXPECT_EQ(ground(), Ground::Open);
  set_activity(pb::ACTIVITY_RESUMING);
  EXPECT_EQ(ground(), Ground::Rock);
}

TEST_F(Daily, TheNextRunKeepsTheRoomsName) {
  start_run({.room = "den", .daily = true});
  end_run();
  EXPECT_EQ(app.banner().kind, Banner::Kind::GameOver);
  app->press(Key::Again);
  const pb::Join& join = app.last(pb::ClientMessage::kJoin).join();
  EXPECT_EQ(app.count(pb::ClientMessage::kJoin), 2);
  EXPECT_EQ(std::tuple(join.daily(), join.room(), join.token()), std::tuple(true, "den", ""));
}

TEST_F(Daily, AgainDoesNothingInMidRun) {
  start_run();
  app->press(Key::Again);
  EXPECT_EQ(app.count(pb::ClientMessage::kJoin), 1);
}

TEST_F(Daily, GhostsAreYourBestAndTheNextAbove) {
  start_run();
  hear_board(5, 6);
  hear_replay(6, daily_room("Bob", kDay, 30).replay(10, 30));
  hear_replay(5, daily_room("Ada", kDay, 60).replay(10, 60));
  std::vector<std::string> names;
  for (const Ghost& ghost : app.scene().ghosts) names.push_back(ghost.name);
  EXPECT_THAT(names, testing::ElementsAre("Bob", "Your best"));
}

TEST_F(Daily, ARunOfAnotherDayIsNoGhost) {
  start_run();
  hear_board(0, 6);
  hear_replay(6, daily_room("Bob", "2027-01-30", 30).replay(10, 30));
  EXPECT_TRUE(app.scene().ghosts.empty());
}

TEST(Ghost, IsWhereItsRunWasAtTheSameMomentOfTheCourse) {
  const Ghost ghost{ReplayPlayer(daily_room("Bob", kDay, 60).replay(10, 60))};
  EXPECT_FLOAT_EQ(ghost.body(4000).front().x, 0);
  EXPECT_FLOAT_EQ(ghost.body(4000 - 2.5).front().x, 2.5);
  EXPECT_FALSE(ghost.has_ended(4000 - 10));
  EXPECT_TRUE(ghost.has_ended(4000 - 11));
  EXPECT_FLOAT_EQ(ghost.body(0).front().x, 10);
}

TEST_F(Daily, ShareGivesALineAndAChallenge) {
  start_run();
  pb::ServerMessage welcome;
  *welcome.mutable_welcome() = app.session->welcome();
  welcome.mutable_welcome()->set_link("https://pit.example/");
  app.hear(welcome);
  end_run();
  hear_board(5, 0);
  app->press(Key::Save);
  EXPECT_THAT(app->menu().text, HasSubstr("2027-01-31: 55 points, 2nd place"));
  EXPECT_EQ(app->menu().link, "https://pit.example/daily?ghost=5");
}

TEST_F(Daily, AChallengesLinkStartsARunAgainstItsGhost) {
  start_run({.server = parse_server_url("http://pit.example/snake/daily?ghost=9")});
  EXPECT_TRUE(app.last(pb::ClientMessage::kJoin).join().daily());
  hear_board(0, 0);
  hear_replay(9, daily_room("Cy", kDay, 30).replay(10, 30));
  EXPECT_EQ(app.scene().ghosts.size(), 1U);
}

struct GameOver : Daily {
  void ask_for_replay(Tick ended) {
    app.start_in_game();
    app.hear(app.room.delta(Death{.cause = Cause::Wall}));
    app->press(Key::Watch);
    app->update();
    ASSERT_TRUE(app.last(pb::ClientMessage::kListReplays).list_replays().own());
    pb::ServerMessage message;
    pb::ReplayInfo& info = *message.mutable_replays()->add_replays();
    info.set_id(3);
    info.set_last_tick(ended);
    app.hear(message);
  }
};

TEST_F(GameOver, PlaysTheReplayOfThatLife) {
  ask_for_replay(1001);
  hear_replay(3, FakeRoom().replay(10));
  EXPECT_EQ(app.scene().title, "Replay: Bob in wrap");
}

TEST_F(GameOver, DoesNotPlayAnEarlierLife) {
  ask_for_replay(900);
  EXPECT_EQ(app->notice(), "No replay of that game is kept.");
}

TEST(QuickMatch, ShowsNoLobbyWhileItWaitsForAnOpponent) {
  TestApp app;
  app.room.state.set_activity(pb::ACTIVITY_WAITING);
  app.start_in_game();
  EXPECT_EQ(app.banner().headline, "Waiting for an opponent");
}

TEST(QuickMatch, ASoloGameHasOneSeat) {
  TestApp app;
  app.start_at_title();
  app.choose("Solo game");
  EXPECT_EQ(app.last(pb::ClientMessage::kJoin).join().settings().seats(), 1U);
}

}  // namespace
}  // namespace snakepit::client
