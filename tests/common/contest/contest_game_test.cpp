#include "common/contest/contest_game.hpp"

#include <gmock/gmock.h>

namespace snakepit::contest {
namespace {

Contest duel_of(std::vector<BotType> entries) {
  Contest contest{.entries = std::move(entries), .player_names = {"ann", "bob"}, .max_ticks = 300};
  contest.settings.set_mode("duel");
  contest.settings.set_seats(2);
  contest.settings.set_first_to(1);
  contest.settings.set_contest(true);
  return contest;
}

TEST(ContestGame, RanksHouseBotsByTheirLevel) {
  for (const auto& [better, worse] : {std::pair("hard", "normal"), std::pair("normal", "easy")}) {
    const Contest contest = duel_of({*built_in_bot(better), *built_in_bot(worse)});
    int wins = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed)
      wins += play_game(contest, {1, seed, {0, 1}})->outcome.winner == 0 ? 1 : 0;
    EXPECT_GT(wins, 10) << better;
  }
}

TEST(ContestGame, LogsAScriptsWarningAndKeepsItForTheStandings) {
  const Contest contest =
      duel_of({script_bot("my", {"my.lua", "function move()\nreturn right end"}), *built_in_bot("greedy")});
  const GameRecord record = *play_game(contest, {1, 1, {0, 1}});
  EXPECT_THAT(record.logs[0], testing::StartsWith("tick 0: [warning] my.lua:2: 'right' is not defined"));
  EXPECT_THAT(record.outcome.sides[0].warning, testing::StartsWith("my.lua:2: "));
}

TEST(ContestGame, KeepsAWarningThatComesInPlay) {
  const Contest contest = duel_of(
      {script_bot("my",
                  {"my.lua", "function move(b) local t = {[b.you.head] = 1}\nprint(t[b.you.body[1]]) end"}),
       *built_in_bot("greedy")});
  EXPECT_THAT(play_game(contest, {1, 1, {0, 1}})->outcome.sides[0].warning,
              testing::StartsWith("my.lua:2: This is nil though an equal cell"));
}

TEST(ContestGame, HasNoResultOnceStopped) {
  std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(play_game(duel_of({*built_in_bot("greedy"), *built_in_bot("greedy")}), {1, 1, {0, 1}},
                         stop.get_token()));
}

}  // namespace
}  // namespace snakepit::contest
