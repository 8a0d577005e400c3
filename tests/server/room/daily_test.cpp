#include <fmt/format.h>

#include <map>

#include "common/snapshot/snapshot.hpp"
#include "server/store/sqlite/data_folder.hpp"
#include "server/store/sqlite/sqlite.hpp"
#include "tests/server/simulation/any_server.hpp"
#include "tests/server/simulation/replayed.hpp"

namespace snakepit::server {
namespace {

// What each cell held when it came into view.
using SeenCourse = std::map<std::pair<int, int>, std::pair<Ground, Item>>;

struct DailyCourse : OnAnyServer {
  // The store draws its secret at random, and a test must run the same course every time.
  void SetUp() override {
    OnAnyServer::SetUp();
    if (IsSkipped()) return;
    constexpr const char* kSecret = "the secret of this tests course";
    if (GetParam())
      return void(database().console().run(fmt::format("UPDATE daily_secret SET secret = '{}'", kSecret)));
    Database(world().folder() / kDatabaseName, Database::Access::ReadWrite)
        .run("UPDATE daily_secret SET secret = ?", Blob{kSecret});
  }

  // Each is on the next node.
  Player& connect(const std::string& name, PlayerKind kind = PlayerKind::Person) {
    world().run_for(Millis(100));
    return world().connect({.name = name, .secret = "the secret of " + name, .kind = kind}, "127.0.0.1",
                           connections++ % nodes());
  }

  static void start(Player& player, const std::string& room = {}) {
    pb::Join join;
    join.set_daily(true);
    join.set_room(room);
    player.join(join);
  }

  void steer_to(Player& player, int column) {
    player.strategy = Strategy::Survivor;
    ASSERT_TRUE(
        world().run_until([&] { return player.is(SnakeState::Alive) && player.snake().distance >= column; }));
  }

  // Goes straight on into something, and returns the score.
  unsigned finish(Player& player) {
    player.strategy.reset();
    EXPECT_TRUE(world().run_until(
        [&] { return player.is(SnakeState::Dead) && player.view().room.activity == Activity::Waiting; }));
    return player.snake().score;
  }

  unsigned run(Player& player, int column = 0) {
    player.strategy = Strategy::Survivor;  // A run that goes on needs a move for its very next tick.
    start(player);
    EXPECT_TRUE(player.session.in_room()) << player.last_error();
    if (!player.session.in_room()) return 0;
    steer_to(player, column);
    return finish(player);
  }

  SeenCourse see_course(Player& player, Strategy strategy) {
    constexpr int kColumnsScrolled = 3;
    start(player);
    player.strategy = strategy;
    SeenCourse seen;
    const View& view = player.view();
    EXPECT_TRUE(world().run_until([&] {
      for (int i = 0; player.is(SnakeState::Alive) && i < view.board.area(); ++i) {
        const Cell cell = view.board.cell(i);
        seen.try_emplace({cell.x, cell.y}, view.tiles[cell].ground, view.tiles[cell].item);
      }
      return view.board.origin == kColumnsScrolled;
    }));
    return seen;
  }

  static int attempt(const Player& player) { return player.view().room.daily.value().attempt; }

  int connections = 0;
};

INSTANTIATE_TEST_SUITE_P(, DailyCourse, testing::Bool(), server_kind);

TEST_P(DailyCourse, IsTheSameForEveryoneAcrossARestart) {
  const SeenCourse first = see_course(connect("ann"), Strategy::Survivor);
  crash_and_restart();
  EXPECT_EQ(see_course(connect("bo"), Strategy::Survivor), first);
}

TEST_P(DailyCourse, IsAnotherOneTomorrow) {
  const SeenCourse first = see_course(connect("ann"), Strategy::Survivor);
  jump_clock(std::chrono::days(1));
  EXPECT_NE(see_course(connect("bo"), Strategy::Survivor), first);
}

TEST_P(DailyCourse, CountsThreeRunsAndThenIsPractice) {
  Player& ann = connect("ann");
  unsigned best = 0;
  for (int number = 1; number <= 3; ++number) {
    best = std::max(best, run(ann));
    EXPECT_EQ(attempt(ann), number);
    EXPECT_EQ(ann.leaderboard("daily").daily().attempts_left(), 3U - number);
  }
  ASSERT_GT(run(ann, 120), best);
  EXPECT_EQ(attempt(ann), 0);
  EXPECT_EQ(ann.leaderboard("daily").own().best(), best);
  EXPECT_EQ(ann.leaderboard("daily").own().games(), 3U);
  EXPECT_FALSE(ann.leaderboard("endless").has_own());
}

TEST_P(DailyCourse, ARunThatLastsTenMinutesEndsAndCounts) {
  Player& ann = connect("ann");
  start(ann);
  steer_to(ann, 30);
  ASSERT_TRUE(world().run_until([&] { return ann.view().room.activity == Activity::Waiting; }, Seconds(610)));
  ASSERT_TRUE(ann.is(SnakeState::Alive)) << ann.view().tick;
  const pb::Leaderboard board = ann.leaderboard("daily");
  EXPECT_EQ(board.own().best(), static_cast<unsigned>(ann.snake().score));
  EXPECT_FALSE(board.daily().unfinished());
}

TEST_P(DailyCourse, GoesOnWhereItWasLeft) {
  Player& ann = connect("ann");
  start(ann);
  steer_to(ann, 30);
  ann.session.leave();
  world().run_for(Seconds(90));
  EXPECT_TRUE(ann.leaderboard("daily").daily().unfinished());
  Player& later = connect("ann");
  start(later, "another name");
  ASSERT_TRUE(later.is(SnakeState::Alive));
  EXPECT_EQ(attempt(later), 1);
  EXPECT_GE(later.snake().distance, 30);
}

TEST_P(DailyCourse, LeavingDuringTheCountdownCostsNothing) {
  Player& ann = connect("ann");
  start(ann);
  ann.session.leave();
  world().run_for(Seconds(90));
  run(ann);
  EXPECT_EQ(attempt(ann), 1);
}

TEST_P(DailyCourse, ACrashOfTheServerNeitherCostsNorGivesARun) {
  Player& ann = connect("ann");
  start(ann);
  steer_to(ann, 30);
  ann.redials = false;
  crash_and_restart();
  Player& later = connect("ann");
  const unsigned score = run(later, 40);
  const pb::Leaderboard board = later.leaderboard("daily");
  EXPECT_EQ(board.daily().attempts_left(), 2U);
  EXPECT_EQ(board.own().best(), score);
  EXPECT_EQ(replayed(later.download(board.own().replay())).gaps, 0);
}

TEST_P(DailyCourse, ReconnectingAfterARunStartsNoOther) {
  Player& ann = connect("ann");
  run(ann);
  ann.drop();
  world().run_for(Seconds(20));
  EXPECT_EQ(ann.view().room.activity, Activity::Waiting);
  EXPECT_EQ(ann.leaderboard("daily").daily().attempts_left(), 2U);
}

TEST_P(DailyCourse, ReadyDoesNotStartTheCourseAgain) {
  Player& ann = connect("ann");
  run(ann);
  ann.tell([](auto& m) { m.mutable_ready()->set_ready(true); });
  world().run_for(Seconds(20));
  EXPECT_EQ(ann.view().progress.round, 1);
}

TEST_P(DailyCourse, ASecondDeviceGetsNoSecondRun) {
  Player& ann = connect("ann");
  start(ann);
  Player& again = connect("ann");
  start(again, "elsewhere");
  EXPECT_EQ(again.last_error(), pb::ERROR_CODE_SEAT_IN_USE);
}

TEST_P(DailyCourse, OfTwoRunsStartedTogetherOneIsClosed) {
  const std::array devices{&connect("ann"), &connect("ann")};
  world().run_for(Millis(100));
  pb::Join join;
  join.set_daily(true);
  for (Player* device : devices) {
    join.set_room(device == devices[0] ? "here" : "there");
    device->session.join(join);
  }
  const auto count = [&](const auto& is) { return std::count_if(devices.begin(), devices.end(), is); };
  const auto plays = [](const Player* device) {
    return device->session.in_room() && device->is(SnakeState::Alive);
  };
  ASSERT_TRUE(world().run_until([&] { return count(plays) > 0; }));
  EXPECT_EQ(count(plays), 1);
  EXPECT_EQ(count([](const Player* device) { return device->last_error() == pb::ERROR_CODE_ROOM_CLOSED; }),
            1);
  EXPECT_EQ(devices[0]->leaderboard("daily").daily().attempts_left(), 2U);
}

TEST_P(DailyCourse, ARunBelongsToTheDayOnWhichItBegan) {
  Player& ann = connect("ann");
  const std::string first_day = ann.leaderboard("daily").daily().today();
  start(ann);
  steer_to(ann, 30);
  ann.session.leave();
  world().run_for(Seconds(2));
  jump_clock(std::chrono::days(1));
  const unsigned score = run(ann, 60);
  EXPECT_EQ(ann.leaderboard("daily:" + first_day).own().best(), score);
  const pb::Leaderboard today = ann.leaderboard("daily");
  EXPECT_FALSE(today.has_own());
  EXPECT_EQ(today.daily().attempts_left(), 3U);
  ASSERT_EQ(today.daily().earlier_size(), 1);
  EXPECT_EQ(today.daily().earlier(0).day(), first_day);
  EXPECT_EQ(today.daily().earlier(0).own_best(), score);
}

TEST_P(DailyCourse, AStreakEndsWithAMissedDay) {
  const auto streak_a_day_later = [&] {
    jump_clock(std::chrono::days(1));
    return connect("ann").leaderboard("daily").daily().streak();
  };
  run(connect("ann"));
  EXPECT_EQ(streak_a_day_later(), 1U);
  run(connect("ann"));
  EXPECT_EQ(streak_a_day_later(), 2U);
  EXPECT_EQ(streak_a_day_later(), 0U);
}

TEST_P(DailyCourse, NamesTheNextRunAbove) {
  Player& ann = connect("ann");
  run(ann);
  run(connect("bo"), 70);
  Player& cy = connect("cy");
  run(cy, 130);
  const pb::Standing above = ann.leaderboard("daily").above();
  EXPECT_EQ(above.name(), "bo");
  EXPECT_EQ(above.rank(), 2U);
  EXPECT_FALSE(replayed(ann.download(above.replay())).info.daily().empty());
  EXPECT_FALSE(cy.leaderboard("daily").has_above());
}

TEST_P(DailyCourse, RanksBotsApart) {
  Player& bot = connect("bot", PlayerKind::Bot);
  run(bot);
  EXPECT_EQ(bot.leaderboard("daily", true).standings_size(), 1);
  EXPECT_EQ(bot.leaderboard("daily", false).standings_size(), 0);
}

TEST_P(DailyCourse, CanBeWatchedRunAfterRunUnderTheNameThatItWasGiven) {
  Player& ann = connect("ann");
  start(ann, "ann runs");
  Player& fan = world().watch("ann runs");
  finish(ann);
  start(ann, "ann runs");
  EXPECT_TRUE(world().run_until([&] { return attempt(fan) == 2 && ann.is(SnakeState::Alive); }));
  finish(ann);
  EXPECT_EQ(ann.leaderboard("daily").own().games(), 2U);
}

TEST_P(DailyCourse, IsHiddenFromOthersWithoutAName) {
  Player& ann = connect("ann");
  start(ann);
  Player& other = connect("other");
  other.join(ann.view().room.name, {}, true);
  EXPECT_EQ(other.last_error(), pb::ERROR_CODE_NOT_ALLOWED);
  EXPECT_EQ(other.rooms().rooms_size(), 0);
}

TEST_P(DailyCourse, DoesNotTakeOverAnotherRoom) {
  world().enter("host", "pit");
  Player& ann = connect("ann");
  start(ann, "pit");
  EXPECT_EQ(ann.last_error(), pb::ERROR_CODE_NOT_ALLOWED);
  EXPECT_EQ(ann.leaderboard("daily").daily().attempts_left(), 3U);
}

TEST_P(DailyCourse, NobodyCanMakeARoomUnderARunnersName) {
  Player& other = connect("other");
  other.join("Daily-0123456789AB");
  EXPECT_EQ(other.last_error(), pb::ERROR_CODE_NO_SUCH_ROOM);
}

TEST(DailyCourseWithoutAStore, IsPractice) {
  World world({.stores = false});
  Player& ann = world.connect("ann");
  DailyCourse::start(ann);
  EXPECT_EQ(DailyCourse::attempt(ann), 0);
}

TEST(DailyConfig, GivesOneCourseHoweverItIsPlayed) {
  const RoomConfig config = daily_config(new_daily_run("secret", 1, 20'000, 1));
  // The generator's state and the course's cursor after each tick of a run, steered or not.
  const auto play = [&](Strategy strategy, std::uint64_t seed) {
    Game game = new_game(config.rules, config.seed);
    std::vector<std::pair<std::uint64_t, int>> states;
    Random random{seed};
    Events events;
    View view;
    Inputs inputs;
    inputs.join.add(0);
    for (pb::ServerMessage snapshot; states.size() < 600 && !events.round_over; inputs = {}) {
      if (takes_turns(game, 0)) inputs.turn(0, steer(view, 0, strategy, random));
      step(game, inputs, events);
      write_keyframe(game, *snapshot.mutable_keyframe());
      apply(view, snapshot);
      snapshot.Clear();
      states.emplace_back(game.random.state, game.course.cursor);
    }
    return states;
  };
  const auto longest = play(Strategy::Survivor, 0);
  ASSERT_EQ(longest.size(), 600U);
  for (const Strategy strategy : kStrategies) {
    const auto states = play(strategy, 7);
    EXPECT_TRUE(std::equal(states.begin(), states.end(), longest.begin())) << name_of(strategy);
  }
}

}  // namespace
}  // namespace snakepit::server
