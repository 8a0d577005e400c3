// A player is an identity, and a name is its label.
#include <gmock/gmock.h>

#include "common/base/text.hpp"
#include "tests/server/simulation/any_server.hpp"

namespace snakepit::server {
namespace {

struct Identities : OnAnyServer {
  // Returns the score, once it is on the leaderboard.
  std::uint32_t score_alone(Tab& tab) {
    tab.strategy = Strategy::Greedy;
    EXPECT_EQ(tab.join(join_request("solo", settings("wrap"))), kNoError);
    EXPECT_TRUE(world().run_until([&] { return tab.snake().score > 0; }));
    tab.leave();
    return tab.leaderboard("wrap").own().best();
  }

  std::pair<AdminResult, std::string> operators_code(const std::string& name) {
    std::optional<std::pair<AdminResult, std::string>> outcome;
    world().node().administration().recovery_code(name, [&](AdminResult result, const pb::Code& code) {
      outcome = {result, code.text()};
    });
    world().run_until([&] { return outcome.has_value(); });
    return outcome.value();
  }
};

INSTANTIATE_TEST_SUITE_P(On, Identities, testing::Bool(), server_kind);

TEST_P(Identities, AScoreAndItsReplayFollowARename) {
  Tab& tab = open("Swift Adder");
  const std::uint32_t best = score_alone(tab);
  ASSERT_GT(best, 0U);
  ASSERT_EQ(tab.rename("Ann"), kNoError);
  const pb::Standing top = open("Swift Adder 2").leaderboard("wrap").standings(0);
  EXPECT_EQ(std::pair(top.name(), top.best()), std::pair(std::string("Ann"), best));
  EXPECT_EQ(tab.replays().replays(0).player(), "Ann");
}

TEST_P(Identities, ARenameInPlayKeepsTheSnakeAndReachesOtherTabs) {
  Browser& ann = browser("Swift Adder");
  Tab& playing = open(ann);
  playing.join(join_request("solo", settings("wrap")));
  ASSERT_TRUE(world().run_until([&] { return playing.snake().state == SnakeState::Alive; }));
  ASSERT_EQ(open(ann).rename("Ann"), kNoError);
  EXPECT_TRUE(playing.inside() && playing.snake().state == SnakeState::Alive);
  EXPECT_EQ(playing.member(ann)->name(), "Ann");
}

TEST_P(Identities, ADeviceThatMissedARenameSignsInUnderTheNewName) {
  Browser& phone = browser("Ann");
  Tab& tab = open(phone);
  Browser laptop = phone;
  tab.rename("Bea");
  const PlayerId newcomer = [&] {
    Browser other{.name = "Ann", .secret = "a secret of a stranger"};
    EXPECT_TRUE(Tab(world(), other).online());
    return other.player;
  }();
  EXPECT_TRUE(Tab(world(), laptop).online());
  EXPECT_EQ(std::pair(laptop.name, laptop.player), std::pair(std::string("Bea"), phone.player));
  EXPECT_NE(newcomer, phone.player);
}

TEST_P(Identities, AnIdIsOfNoUseWithoutOneOfItsKeys) {
  Browser& ann = browser("Ann");
  open(ann);
  Browser& thief = browser("Thief");
  thief.player = ann.player;
  open(thief);
  EXPECT_EQ(thief.name, "Thief");
  EXPECT_NE(thief.player, ann.player);
}

TEST_P(Identities, ARenameToATakenNameChangesNothing) {
  open("Ann");
  Browser& bob = browser("Bob");
  Tab& tab = open(bob);
  EXPECT_EQ(tab.rename("ANN"), pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_TRUE(tab.online());
  EXPECT_EQ(tab.rename("BOB"), kNoError);
  EXPECT_EQ(bob.name, "BOB");
}

TEST_P(Identities, ACodeBringsAPlayerToANewDeviceOnce) {
  Browser& phone = browser("Ann");
  std::string code = open(phone).new_code();
  Browser& laptop = browser("Made Up");
  Tab& tab = open(laptop);
  EXPECT_EQ(tab.redeem("2222-2222"), pb::ERROR_CODE_WRONG_CODE);
  EXPECT_EQ(laptop.name, "Made Up");
  EXPECT_EQ(tab.redeem(" " + ascii_lower(code.erase(4, 1))), kNoError);
  EXPECT_TRUE(open(laptop).online());
  EXPECT_EQ(std::pair(laptop.name, laptop.player), std::pair(phone.name, phone.player));
  EXPECT_EQ(open("Late").redeem(code), pb::ERROR_CODE_WRONG_CODE);
}

TEST_P(Identities, ACodeExpires) {
  const std::string code = open("Ann").new_code();
  jump_clock(std::chrono::minutes(11));
  EXPECT_EQ(open("Late").redeem(code), pb::ERROR_CODE_WRONG_CODE);
}

TEST_P(Identities, TheOperatorsCodeGivesANameBackWithItsScores) {
  const std::uint32_t best = score_alone(open("Ann"));
  EXPECT_EQ(operators_code("Nobody").first, AdminResult::NothingToDo);
  Browser& fresh = browser("Made Up");
  ASSERT_EQ(open(fresh).redeem(operators_code("ann").second), kNoError);
  EXPECT_EQ(open(fresh).leaderboard("wrap").own().best(), best);
}

TEST_P(Identities, AReleasedNameGoesWithoutItsScores) {
  Browser& ann = browser("Ann");
  Tab& tab = open(ann);
  const std::uint32_t best = score_alone(tab);
  ASSERT_EQ(world().order(saved::AdminCommand::KIND_RELEASE_NAME, "ann"), AdminResult::Done);
  Browser& quickest = browser("Ann");
  quickest.secret = "a secret of the quickest";
  EXPECT_FALSE(open(quickest).leaderboard("wrap").has_own());
  EXPECT_EQ(tab.leaderboard("wrap").own().best(), best);
  EXPECT_THAT(tab.leaderboard("wrap").own().name(), testing::StartsWith("Player "));
}

TEST_P(Identities, ABanHoldsOnADeviceThatKnowsAnEarlierName) {
  Browser& phone = browser("Pest");
  Tab& tab = open(phone);
  Browser laptop = phone;
  tab.rename("Angel");
  world().order(saved::AdminCommand::KIND_BAN, "Angel");
  world().order(saved::AdminCommand::KIND_RELEASE_NAME, "Angel");
  EXPECT_EQ(Tab(world(), laptop).error.code(), pb::ERROR_CODE_BANNED);
}

TEST_P(Identities, ABrowserThatKeptOnlyItsCookieIsStillItsPlayer) {
  Browser& before = browser("Ann");
  before.cookie = "the token in the cookie";
  open(before);
  Browser erased{.name = "Made Up", .made_up = true, .cookie = before.cookie};
  EXPECT_TRUE(Tab(world(), erased).online());
  EXPECT_EQ(std::pair(erased.name, erased.player), std::pair(before.name, before.player));
}

TEST_P(Identities, ABrowserThatKeepsNoCookieKeepsItsKey) {
  Browser& ann = browser("Ann");
  for (int visit = 0; visit < 110; ++visit) {
    ann.cookie = "a fresh token, number " + std::to_string(visit);
    ASSERT_TRUE(Tab(world(), ann).online()) << visit;
  }
}

TEST_P(Identities, OnlyAMadeUpNameThatOwnsNothingLapses) {
  const auto made_up = [&](const std::string& name) -> Tab& {
    Browser& fresh = browser(name);
    fresh.made_up = true;
    return open(fresh);
  };
  made_up("Idle");
  score_alone(made_up("Scorer"));
  made_up("Renamer").rename("Renamed");
  open("Chosen");
  jump_clock(std::chrono::days(32));
  for (const std::string name : {"Idle", "Scorer", "Renamed", "Chosen"}) {
    Browser stranger{.name = name, .secret = "a secret of a stranger"};
    EXPECT_EQ(Tab(world(), stranger).online(), name == "Idle") << name;
  }
}

using NewNames = WithTabs;

TEST_F(NewNames, CannotPassForAnotherInAnotherScript) {
  open("Max");
  EXPECT_EQ(open("M\u0430x").error.code(), pb::ERROR_CODE_BAD_NAME);
  EXPECT_EQ(open("\u041c\u0430\u0445").error.code(), pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_EQ(open("Bob").rename("\u039c\u0391\u03a7"), pb::ERROR_CODE_NAME_TAKEN);
  EXPECT_TRUE(open("Максим").online());
}

TEST_F(NewNames, AreLimitedForEachPlayerAndNotForTheirAddress) {
  Tab& restless = open("Restless");
  int renames = 0;
  while (restless.rename(std::to_string(renames)) == kNoError) ++renames;
  EXPECT_EQ(renames, 11) << "ten at once, and one more in the time that they took";
  EXPECT_EQ(open("Classmate").rename("Ann"), kNoError);
}

using Codes = WithTabs;

TEST_F(Codes, CannotBeGuessedQuickly) {
  const std::string code = open("Ann").new_code();
  Tab& guesser = open("Guesser");
  int tries = 0;
  while (guesser.redeem("2222-2222") == pb::ERROR_CODE_WRONG_CODE) ++tries;
  EXPECT_EQ(tries, 20);
  EXPECT_EQ(guesser.redeem(code), pb::ERROR_CODE_UNAVAILABLE);
  EXPECT_EQ(open("Classmate").redeem(code), kNoError);
}

using LoginRelay = WithTabs;

TEST_F(LoginRelay, FailsAtAServerThatKnowsItsNames) {
  start_servers(false, {.policy = {.public_names = {"snake.example"}}});
  for (const auto& [host, outcome] : {std::pair("hostile.example", pb::ERROR_CODE_WRONG_HOST),
                                      {"127.hostile.example", pb::ERROR_CODE_WRONG_HOST},
                                      {"Snake.Example.", kNoError},
                                      {"127.0.0.1", kNoError}}) {
    Browser ann{.name = "Ann", .host = host};
    EXPECT_EQ(Tab(world(), ann).error.code(), outcome) << host;
  }
}

TEST_F(LoginRelay, CannotAskForACodeWithoutTheKey) {
  Tab& relayed = open("Ann");
  EXPECT_FALSE(relayed.ask([](auto& m) { m.mutable_account()->set_new_code(true); }).has_code());
  EXPECT_EQ(relayed.error.code(), pb::ERROR_CODE_MALFORMED);
}

}  // namespace
}  // namespace snakepit::server
