// Leagues, from a first script to a final table, on both stores.
#include "server/store/leagues/kept_games.hpp"
#include "tests/league/league_fixture.hpp"

namespace snakepit::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

template <typename Standings>
std::vector<std::string> names_in(const Standings& standings) {
  std::vector<std::string> names;
  for (const auto& standing : standings) names.push_back(standing.name());
  return names;
}

bool has_ended(const pb::League& league) { return league.phase() == pb::LEAGUE_PHASE_ENDED; }

struct League : LeagueTest {
  pb::BotGame game(std::uint64_t id, const std::string& name) {
    pb::LeagueRequest request;
    request.mutable_get_game()->set_league(code);
    request.mutable_get_game()->set_id(id);
    return ask(name, request).game();
  }
};
ON_BOTH_STORES(League);

TEST_P(League, OpenHasTheBuiltInBotsAndPlaysNothingUntilAnAuthorComes) {
  pass(Seconds(5));
  pass(Seconds(5));
  EXPECT_THAT(names_in(page("open").standings()),
              ElementsAre("easy", "greedy", "hard", "normal", "survivor", "wander"));
  EXPECT_TRUE(node->pool.jobs.empty());
}

TEST_P(League, RanksItsBotsAndThenRests) {
  play_a_few_games();
  const pb::League league = play_until(&pb::League::resting);
  EXPECT_THAT(names_in(league.standings()), ElementsAre("bob", "ann"));
  EXPECT_NEAR(league.standings(0).rating() + league.standings(1).rating(), 3000, 1);
  pass(Seconds(60));
  EXPECT_TRUE(node->pool.jobs.empty());
}

TEST_P(League, EachJobSeatsEveryBotEverywhereOnOneSeed) {
  make_league(3);
  for (const char* name : {"ann", "bob", "cat"}) submit(name, kStraight, code);
  play_until([](const pb::League& league) { return games_of(league, "ann") >= 9; });
  // Equal scripts then do exactly as well as each other.
  const pb::BotPage ann = bot("ann", "ann");
  for (const pb::RivalRecord& rival : ann.rivals()) EXPECT_EQ(rival.above(), rival.below());
  EXPECT_EQ(ann.rivals_size(), 2);
}

TEST_P(League, AScriptThatFailsIsRefusedAndTheEarlierOnePlaysOn) {
  make_league();
  submit("ann", kStraight, code);
  const pb::Submitted second = submit("ann", "\nfunction move() error('oops') end", code);
  EXPECT_EQ(second.version(), 0);
  const pb::LeagueMember member = page(code, "teacher").members().at(0);
  EXPECT_EQ(std::tuple(member.name(), member.version(), member.refused().line()), std::tuple("ann", 1U, 2U));
}

TEST_P(League, GamesOfAReplacedVersionDoNotCountForTheNewOne) {
  play_a_few_games();
  pass(Seconds(1));
  ASSERT_FALSE(node->pool.jobs.empty());
  submit("ann", kCircler, code);
  node->pool.play(true);
  pass(Seconds(1));
  pass(Seconds(1));
  EXPECT_EQ(games_of(page(code), "ann"), 0);
}

TEST_P(League, ScriptsAndCountedGamesSurviveACrashAndPlayGoesOn) {
  play_a_few_games();
  pass(Seconds(1));
  const std::uint32_t counted = games_of(page(code), "ann");
  restart();
  EXPECT_EQ(games_of(page(code), "ann"), counted);
  EXPECT_EQ(bot("bob", "bob").source(), kCircler);
  EXPECT_GT(
      games_of(play_until([&](const auto& league) { return games_of(league, "ann") > counted; }), "ann"),
      counted);
}

TEST_P(League, OnlyItsAuthorAndTheOwnerReadABot) {
  play_a_few_games();
  const std::uint64_t id = bot("bob", "").games().at(0).id();
  for (const char* name : {"bob", "teacher"}) {
    EXPECT_EQ(bot("bob", name).source(), kCircler);
    EXPECT_THAT(game(id, name).replay(), HasSubstr("secret"));
  }
  for (const char* name : {"ann", ""}) {
    EXPECT_EQ(bot("bob", name).source(), "");
    EXPECT_THAT(game(id, name).replay(), testing::AllOf(HasSubstr("bob"), Not(HasSubstr("secret"))));
  }
  EXPECT_THAT(game(bot("ann", "ann").games().at(0).id(), "ann").replay(), Not(HasSubstr("secret")));
}

TEST_P(League, ABotsPageListsAFewLossesFirst) {
  play_a_few_games();
  play_until([](const pb::League& league) { return games_of(league, "ann") >= 100; });
  const pb::BotPage ann = bot("ann", "ann");
  ASSERT_THAT(ann.games_size(), testing::AllOf(testing::Ge(5), testing::Le(10)));
  for (int index = 0; index < 5; ++index)
    EXPECT_EQ(ann.games(index).sides(ann.games(index).seat()).place(), 2);
  EXPECT_EQ(ann.standing().tally().deaths().at(0).cause(), pb::CAUSE_WALL);
  EXPECT_FALSE(ann.history().empty());
}

TEST_P(League, KeptGamesOverTheBudgetAreFoundOldestFirst) {
  play_a_few_games();
  const auto check = [](Sql& sql, WallClock::time_point) {
    const std::int64_t bytes = sql.number("SELECT CAST(sum(bytes) AS bigint) FROM league_games");
    EXPECT_THAT(games_over_budget(sql, bytes), testing::IsEmpty());
    EXPECT_THAT(games_over_budget(sql, bytes - 1),
                ElementsAre(sql.number("SELECT min(id) FROM league_games")));
  };
  node->store->with_tables(check, Flush::Now);
}

TEST_P(League, ANameFindsItOnlyForItsMembers) {
  make_league();
  submit("ann", kStraight, "year 9");
  EXPECT_THAT(refused, HasSubstr("No league has that code"));
  change("ann", [](auto& request) { request.set_join(true); });
  EXPECT_EQ(submit("ann", kStraight, "year 9").league(), code);
}

TEST_P(League, OnlyTheOwnerChangesItOrSeesItsMembers) {
  play_a_few_games();
  change("ann", [](auto& request) { request.set_remove_bot(player_id_from("bob")); });
  EXPECT_EQ(refused, "Only the league's owner may do that.");
  EXPECT_TRUE(page(code, "ann").members().empty());
}

TEST_P(League, LeavingDoesNotLiftABlock) {
  play_a_few_games();
  change("teacher", [](auto& request) { request.set_block(player_id_from("bob")); });
  change("bob", [](auto& request) { request.set_leave(true); });
  submit("bob", kCircler, code);
  EXPECT_EQ(refused, "The league's owner has blocked you.");
  EXPECT_THAT(names_in(page(code).standings()), ElementsAre("ann"));
}

TEST_P(League, TheDeadlineBringsAFullRoundRobinWhoseTableIsKept) {
  play_a_few_games();
  submit("cat", kStraight, code);
  end_round_now();
  submit("ann", kCircler, code);
  EXPECT_THAT(refused, HasSubstr("The deadline has passed"));
  play_until(has_ended);
  change("teacher", [](auto& request) { request.set_next_round_deadline_unix(0); });
  EXPECT_EQ(submit("ann", kCircler, code).version(), 2);

  const pb::League league = page(code);
  EXPECT_EQ(std::pair(league.round(), league.standings_size()), std::pair(2U, 3));
  const auto& table = league.rounds().at(0).standings();
  ASSERT_THAT(names_in(table), ElementsAre("bob", "ann", "cat"));
  for (const pb::BotStanding& standing : table) EXPECT_EQ(standing.tally().games(), 40);
  EXPECT_EQ(table[1].rank(), table[2].rank());
}

TEST_P(League, NoMemberCanRestartTheFinalByLeaving) {
  play_a_few_games();
  end_round_now();
  change("ann", [](auto& request) { request.set_leave(true); });
  EXPECT_THAT(refused, HasSubstr("The final games are being played"));
}

TEST_P(League, TheFinalWaitsForTheTrialOfAScriptThatCameInTime) {
  play_a_few_games();
  pb::LeagueRequest request;
  request.mutable_submit()->set_league(code);
  request.mutable_submit()->set_source(kStraight);
  node->leagues.ask(request.SerializeAsString(), {{player_id_from("cat"), "cat"}},
                    [](const pb::ServerMessage&) {});
  node->executor.run({});
  Job slow = std::move(node->pool.jobs.back());
  node->pool.jobs.pop_back();
  end_round_now();
  for (int step = 0; step < 5; ++step) pass(Seconds(1));
  EXPECT_EQ(page(code).phase(), pb::LEAGUE_PHASE_OPEN);
  node->pool.jobs.push_back(std::exchange(slow, {}));
  EXPECT_EQ(play_until(has_ended).rounds().at(0).standings_size(), 3);
}

TEST_P(League, ARoundWithNoBotsEndsToo) {
  make_league();
  end_round_now();
  EXPECT_TRUE(has_ended(play_until(has_ended)));
}

TEST_P(League, ErasingAPlayerLeavesNoTraceOfIt) {
  play_a_few_games();
  const std::uint64_t id = bot("ann", "ann").games().at(0).id();
  const auto erase = [](Sql& sql, WallClock::time_point time) {
    erase_from_leagues(sql, player_id_from("bob"), time);
    sql.run("DELETE FROM players WHERE id = ?", player_id_from("bob"));
    EXPECT_EQ(sql.number("SELECT count(*) FROM scripts"), 1);
  };
  node->store->with_tables(erase, Flush::Now);
  EXPECT_THAT(page(code, "teacher").SerializeAsString() + game(id, "ann").SerializeAsString(),
              testing::AllOf(HasSubstr("ann"), Not(HasSubstr("bob"))));
}

struct LeagueCluster : LeagueTest {};
INSTANTIATE_TEST_SUITE_P(Stores, LeagueCluster, testing::Values("Postgres"),
                         [](const auto& store) { return store.param; });

TEST_P(LeagueCluster, GamesThatTwoNodesPlayedCountOnce) {
  make_league();
  for (const char* name : {"ann", "bob"}) submit(name, kStraight, code);
  end_round_now();
  pass(Seconds(1));
  const std::unique_ptr<LeagueNode> stalled = std::exchange(node, start_node());
  ASSERT_EQ(stalled->pool.jobs.size(), 10);
  pass(Seconds(1));
  pass(Seconds(1));
  EXPECT_TRUE(node->pool.jobs.empty());
  pass(kJobLease);
  ASSERT_EQ(node->pool.jobs.size(), 10);
  stalled->pool.play(true);
  for (int step = 0; step < 2; ++step) stalled->executor.run(Seconds(1));
  EXPECT_EQ(games_of(page(code), "ann"), 20);
  EXPECT_EQ(games_of(play_until(has_ended), "ann"), 20);
}

struct LeagueFiles : LeagueTest {};
INSTANTIATE_TEST_SUITE_P(Stores, LeagueFiles, testing::Values("Sqlite"),
                         [](const auto& store) { return store.param; });

TEST_P(LeagueFiles, ACopyToPostgresHasAllOfIt) {
  SKIP_WITHOUT_POSTGRES();
  play_a_few_games();
  end_round_now();
  play_until(has_ended);
  const auto everything = [this] {
    return page(code, "teacher").SerializeAsString() + bot("bob", "bob").SerializeAsString();
  };
  const std::string before = everything();
  node.reset();
  copy_to_postgres(folder.path(), postgres.emplace().url());
  restart();
  EXPECT_EQ(everything(), before);
  EXPECT_THAT(inspect_postgres_store(postgres->url()).faults, testing::IsEmpty());
}

TEST_P(LeagueFiles, CheckFindsADamagedScript) {
  submit("ann", kStraight, "open");
  EXPECT_THAT(inspect_sqlite_store(folder.path()).faults, testing::IsEmpty());
  node->store->with_tables([](Sql& sql, auto) { sql.run("UPDATE scripts SET source = ?", Blob{"x"}); },
                           Flush::Now);
  EXPECT_THAT(inspect_sqlite_store(folder.path()).faults, ElementsAre(HasSubstr("script is damaged")));
}

}  // namespace
}  // namespace snakepit::server
