// The editor's requests: runs, questions and versions.
#include "common/worker/job_messages.hpp"
#include "tests/league/league_fixture.hpp"

namespace snakepit::server {
namespace {

using testing::HasSubstr;
using testing::Not;

struct Editor : LeagueTest {
  static pb::LeagueRequest run_of(const std::string& source, std::uint32_t games = 1) {
    pb::LeagueRequest request;
    request.mutable_run()->set_source(source);
    request.mutable_run()->set_games(games);
    request.mutable_run()->set_max_ticks(30);
    request.mutable_run()->add_opponents()->set_built_in("greedy");
    return request;
  }

  std::uint32_t save(const std::string& source) {
    pb::LeagueRequest request;
    request.mutable_save_version()->set_source(source);
    return ask("ann", request).version().number();
  }
};
INSTANTIATE_TEST_SUITE_P(Stores, Editor, testing::Values("Sqlite"),
                         [](const auto& store) { return store.param; });

TEST_P(Editor, AnErrorComesWithItsLine) {
  const pb::BotGame game =
      ask("ann", run_of("function move(board)\n  return board.me.head\nend")).run().games().at(0);
  EXPECT_TRUE(game.sides(0).failed());
  EXPECT_EQ(game.error().line(), 2);
  EXPECT_THAT(game.error().text(), testing::StartsWith("attempt to index a nil value"));
}

TEST_P(Editor, AScriptThatFailsAsItLoadsShowsItsPrints) {
  const pb::BotGame game = ask("ann", run_of("print('a: b')\nerror('no')")).run().games().at(0);
  EXPECT_THAT(game.printed(), testing::ElementsAre("a: b"));
}

TEST_P(Editor, OneGameOfManyCanBeRunAgainByItsSeedAndSeat) {
  const pb::BotGame fourth = ask("ann", run_of(kStraight, 4)).run().games().at(3);
  EXPECT_EQ(std::pair(fourth.seed(), fourth.seat()), std::pair(1U, 1U));
  pb::LeagueRequest again = run_of(kStraight);
  again.mutable_run()->set_seed(fourth.seed());
  again.mutable_run()->set_seat(fourth.seat());
  pb::BotGame game = ask("ann", again).run().games().at(0);
  EXPECT_NE(game.replay(), "");
  game.clear_replay();
  EXPECT_EQ(game.SerializeAsString(), fourth.SerializeAsString());
}

TEST_P(Editor, ARunAgainstAnothersBotShowsNoneOfItsPrints) {
  submit("bob", kCircler, "open");
  pb::LeagueRequest request = run_of("function move() print('mine') end");
  request.mutable_run()->mutable_opponents(0)->set_player(player_id_from("bob"));
  const std::string replay = ask("ann", request).run().games().at(0).replay();
  EXPECT_THAT(replay, testing::AllOf(HasSubstr("mine"), HasSubstr("bob"), Not(HasSubstr("secret"))));
}

TEST_P(Editor, AskShowsTheEditedScriptTheEarlierTicks) {
  const pb::BotGame game = ask("ann", run_of(kCircler)).run().games().at(0);
  pb::ReplayHeader header;
  ASSERT_NE(stream_of(game.replay(), header), "");
  pb::LeagueRequest request;
  request.mutable_ask()->set_source("n = 0 function move(b) n = n + 1 print(n) return b.you.heading end");
  request.mutable_ask()->set_replay(game.replay());
  request.mutable_ask()->set_tick(header.info().first_tick() + 4);  // On the first it has no move yet.
  const pb::ScriptAnswer answer = ask("ann", request).answer();
  EXPECT_THAT(answer.printed(), testing::ElementsAre("4")) << refused;
  EXPECT_NE(answer.move(), pb::DIRECTION_UNSPECIFIED);
}

TEST_P(Editor, AskRefusesWhatIsNoReplay) {
  pb::LeagueRequest request;
  request.mutable_ask()->set_replay("SNAKEPIT\xff");
  ask("ann", request);
  EXPECT_EQ(refused, "That snake has no move to make on tick 0.");
}

TEST_P(Editor, AFourthRunCancelsTheOldest) {
  std::vector<std::string> answers;
  for (int run = 0; run < 4; ++run) {
    node->leagues.ask(
        run_of(kStraight).SerializeAsString(), {{7, "ann"}}, [&, run](const pb::ServerMessage& answer) {
          answers.push_back(std::to_string(run) + (answer.has_error() ? " cancelled" : " played"));
        });
  }
  page("open");
  EXPECT_THAT(answers, testing::ElementsAre("0 cancelled", "1 played", "2 played", "3 played"));
}

TEST_P(Editor, TheSameSourceKeepsItsVersion) {
  EXPECT_THAT((std::array{save(kStraight), save(kCircler), save(kStraight)}), testing::ElementsAre(1, 2, 1));
}

TEST_P(Editor, AVersionIsOnlyItsAuthors) {
  pb::LeagueRequest request;
  request.set_get_version(save(kCircler));
  EXPECT_EQ(ask("ann", request).version().source(), kCircler);
  EXPECT_FALSE(ask("bob", request).has_version());
}

TEST_P(Editor, AVersionInALeagueCannotBeDeleted) {
  pb::LeagueRequest request;
  request.set_delete_version(submit("ann", kStraight, "open").version());
  ask("ann", request);
  EXPECT_THAT(refused, HasSubstr("is your bot in the league open"));
}

TEST_P(Editor, RefusesAScriptOverTheLimit) {
  EXPECT_EQ(save(std::string(64 * 1024, ' ')), 1);
  EXPECT_EQ(save(std::string(64 * 1024 + 1, ' ')), 0);
  EXPECT_EQ(refused, "A script may have 64 KiB.");
}

TEST_P(Editor, ARunMayBeOnOneOfTheHostsMaps) {
  pb::LeagueRequest request =
      run_of("function move(b) print(b.width .. ' wide, ' .. #b.walls .. ' wall') end");
  request.mutable_run()->mutable_settings()->set_map("Yard");
  EXPECT_THAT(ask("ann", request).run().games().at(0).replay(), HasSubstr("9 wide, 1 wall"));
}

TEST_P(Editor, NeedsAName) {
  ask("", run_of(kStraight));
  EXPECT_EQ(refused, "Say hello with a name first.");
}

TEST_P(Editor, SaysWhyNoScriptCanRun) {
  node->pool.off = "No workers.";
  submit("ann", kStraight, "open");
  EXPECT_EQ(refused, "No workers.");
}

}  // namespace
}  // namespace snakepit::server
