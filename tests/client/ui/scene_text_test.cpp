#include "client/ui/scene_text.hpp"

#include <gmock/gmock.h>

#include <set>

#include "client/ui/legend.hpp"
#include "client/ui/scene_builder.hpp"
#include "snakepit/v1/board.pb.h"

namespace snakepit::client {
namespace {

View three_players() {
  View view;
  view.room.activity = Activity::Running;
  view.room.members = {{0, "Ada"}, {1, "Bob"}, {2, "Cy"}};
  view.progress.phase = Phase::Playing;
  view.snakes.resize(4);
  for (int seat = 0; seat < 3; ++seat) {
    view.snakes[seat].state = SnakeState::Alive;
    view.snakes[seat].body = {{seat, seat}};
  }
  return view;
}

std::string standing_names(const View& view) {
  std::string names;
  for (const ScoreLine& line : standings_of(view)) names += line.name + " ";
  return names;
}

std::string headline(const std::optional<Banner>& banner) { return banner ? banner->headline : "none"; }

TEST(SceneText, EveryWayToDieReadsDifferently) {
  std::set<std::string> lines;
  for (int cause = 0; cause <= pb::Cause_MAX; ++cause) {
    EXPECT_TRUE(lines.insert(death_line({.cause = static_cast<Cause>(cause)}, "A", "B")).second) << cause;
  }
  for (const Ground ground : legend_kinds<Ground>()) {
    if (!kills(ground)) continue;
    EXPECT_TRUE(lines.insert(death_line({.cause = Cause::Wall, .ground = ground}, "A", "B")).second);
  }
  EXPECT_EQ(death_line({.cause = static_cast<Cause>(99)}, "A", "B"), "A died");
}

TEST(SceneText, TheLegendHasEveryKind) {
  EXPECT_EQ(legend_kinds<Item>().size(), pb::ItemKind_MAX);
  EXPECT_EQ(legend_kinds<Ground>().size(), pb::Ground_MAX);
}

TEST(SceneText, StandingsGoByWhatWins) {
  View view = three_players();
  view.snakes[1].score = 20;
  view.snakes[2].total = 90;
  view.snakes[0].wins = 1;
  EXPECT_EQ(standing_names(view), "Bob Ada Cy ");
  view.room.match_seconds = 60;
  EXPECT_EQ(standing_names(view), "Cy Bob Ada ");
  view.traits.rounds = true;
  EXPECT_EQ(standing_names(view), "Ada Bob Cy ");
}

TEST(SceneText, ABannerSaysWhyTheRoomStandsStill) {
  View view = three_players();
  view.room.hold = true;
  const Viewer viewer{.seat = 0, .until = Millis(6200)};
  EXPECT_EQ(headline(banner_of(view, viewer)), "none");
  for (const auto& [activity, text] : {std::pair{Activity::Waiting, "Waiting for everyone"},
                                       {Activity::Paused, "Paused"},
                                       {Activity::Suspended, "Suspended"},
                                       {Activity::Gathering, "Waiting 7 s for the others to return"}}) {
    view.room.activity = activity;
    EXPECT_EQ(headline(banner_of(view, viewer)), text);
    EXPECT_EQ(headline(banner_of(view, {.live = false})), "none");
  }
  view.room.activity = Activity::Resuming;
  EXPECT_EQ(headline(banner_of(view, viewer)), "none");
  EXPECT_EQ(headline(alert_of(view, viewer)), "Play goes on in 7");
}

TEST(SceneText, ResultsNameTheWinner) {
  View view = three_players();
  view.traits.rounds = true;
  view.progress = {.phase = Phase::RoundOver, .round = 2};
  EXPECT_EQ(headline(banner_of(view, {.seat = 0})), "A draw in round 2");
  view.progress.winner = 1;
  EXPECT_EQ(headline(banner_of(view, {.seat = 0})), "Bob wins round 2");
  view.progress.phase = Phase::MatchOver;
  view.snakes[1].wins = 3;
  const Banner banner = banner_of(view, {.seat = 1}).value_or(Banner{});
  EXPECT_EQ(banner.headline, "You win the match!");
  EXPECT_THAT(banner.lines, testing::ElementsAre("1. Bob: 3", "2. Ada: 0", "2. Cy: 0"));
}

TEST(SceneText, TheEndOfAMatchCountsDownToWhatFollows) {
  View view = three_players();
  view.progress.phase = Phase::MatchOver;
  view.progress.phase_ends_at = view.tick + 3;
  view.schedule.period = Seconds(1);
  EXPECT_EQ(banner_of(view, {}).value_or(Banner{}).prompt, "Next match in 3");
  EXPECT_EQ(banner_of(view, {.returns_to_lobby = true}).value_or(Banner{}).prompt, "Back to the lobby in 3");
}

TEST(SceneText, ASnakeWhosePlayerHasLeftIsNotInTheStandings) {
  View view = three_players();
  view.room.members.pop_back();
  EXPECT_EQ(standings_of(view).size(), 2);
}

TEST(SceneText, ALobbyWithNoHostCountsDown) {
  View view = three_players();
  view.room.activity = Activity::Waiting;
  view.room.hold = true;
  view.room.until = Seconds(500);
  EXPECT_EQ(headline(banner_of(view, {.until = Seconds(12)})), "Starting in 12 s");
}

TEST(SceneText, AlertsComeInOrderOfUrgency) {
  View view = three_players();
  view.progress = {.phase = Phase::Playing, .charm = Charm::Warning, .charm_ends_at = 10};
  EXPECT_EQ(headline(alert_of(view, {.seat = 0})), "THE CHARMER plays in 2: face open ground!");
  view.snakes[0].warded = true;
  EXPECT_EQ(headline(alert_of(view, {.seat = 0})), "THE CHARMER plays in 2: your flute wards you");
  view.snakes[0].state = SnakeState::Starting;
  view.snakes[0].starts_at = 20;
  EXPECT_EQ(headline(alert_of(view, {.seat = 0})), "Get ready: 3");
}

TEST(SceneText, TeamsAndHeatsAreNamed) {
  View view = three_players();
  view.traits.rounds = true;
  view.progress = {
      .phase = Phase::RoundOver, .round = 3, .teams = 2, .team_scores = {1, 2}, .winning_team = 2};
  view.snakes[0].team = 2;
  const Banner banner = banner_of(view, {.seat = 0}).value_or(Banner{});
  EXPECT_EQ(banner.headline, "Team Orange wins round 3!");
  EXPECT_EQ(banner.lines.at(0), "Orange 2, Green 1");

  view.progress = {.phase = Phase::Playing, .round = 3, .heat = 2, .heats = 4};
  view.snakes[0] = {{.state = SnakeState::Waiting}};
  EXPECT_THAT(facts_of(view), testing::ElementsAre("Heat 2 of 4"));
  EXPECT_EQ(headline(alert_of(view, {.seat = 0})), "Waiting for your heat");
  view.progress.heat = view.progress.heats = 1;
  view.snakes[0].knocked_out = true;
  EXPECT_THAT(facts_of(view), testing::ElementsAre("Final"));
  EXPECT_EQ(headline(alert_of(view, {.seat = 0})), "You are knocked out");
}

TEST(SceneBuilder, AHeadOnDeathIsToldOnce) {
  View view = three_players();
  view.happened.deaths = {{.seat = 0, .cause = Cause::Head, .killer = 1},
                          {.seat = 1, .cause = Cause::Head, .killer = 0}};
  for (const auto& [own, text] : {std::pair<SeatId, std::string>{0, "You met Bob head-on"},
                                  {1, "You met Ada head-on"},
                                  {2, "Ada met Bob head-on"}}) {
    SceneBuilder builder;
    builder.on_snapshot(view, own, std::nullopt, Time{});
    const Scene scene = builder.scene(view, {.seat = own}, Time{});
    ASSERT_EQ(scene.deaths.size(), 1);
    EXPECT_EQ(scene.deaths.front().text, text);
  }
}

TEST(SceneBuilder, InARoundTheCameraMournsYouAndThenFollowsTheLiving) {
  View view = three_players();
  view.traits.rounds = true;
  SceneBuilder builder;
  builder.on_snapshot(view, 0, std::nullopt, Time{});
  view.snakes[0] = {{.state = SnakeState::Dead}};
  view.happened.deaths = {{.seat = 0, .cause = Cause::Wall, .cell = {-1, 0}}};
  EXPECT_TRUE(builder.on_snapshot(view, 0, std::nullopt, Time{}));
  const Scene scene = builder.scene(view, {.seat = 0}, Time{});
  EXPECT_EQ(scene.spot, (Cell{-1, 0}));
  EXPECT_EQ(headline(scene.alert), "You hit the edge. You play in the next round");
  view.happened = {};
  EXPECT_FALSE(builder.on_snapshot(view, 0, std::nullopt, Time(kFatalMarkTime)));
  EXPECT_EQ(builder.scene(view, {.seat = 0}, Time(kFatalMarkTime)).focus, 1);
}

}  // namespace
}  // namespace snakepit::client
