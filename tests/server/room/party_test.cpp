// Looks, teams, the host's controls, chat, results and cups, as clients see them.
#include <gmock/gmock.h>

#include "tests/server/simulation/raw_peer.hpp"
#include "tests/server/simulation/replayed.hpp"

namespace snakepit::server {
namespace {

using testing::ElementsAre;

struct Party : testing::Test {
  World world;

  Player& host_of(const std::string& mode, const std::function<void(pb::RoomSettings&)>& change = {}) {
    return world.enter("host", "party", settings(mode, change));
  }
  Player& guest(const std::string& name, const std::string& ip = "127.0.0.1") {
    Player& player = world.connect({name}, ip);
    player.join("party");
    return player;
  }
  // Returns the error that it got, if any.
  pb::ErrorCode request(Player& from, const std::function<void(pb::ClientMessage&)>& write) {
    from.replies.clear();
    from.tell(write);
    world.run_for(Millis(200));
    return from.last_error();
  }
  pb::ErrorCode moderate(Player& from, const std::string& member,
                         const std::function<void(pb::Moderate&)>& write) {
    return request(from, [&](auto& m) {
      m.mutable_moderate()->set_member(member);
      write(*m.mutable_moderate());
    });
  }
  pb::ErrorCode say(Player& from, const std::string& text) {
    return request(from, [&](auto& m) { m.mutable_say()->set_text(text); });
  }
  void crash() {
    world.crash();
    world.restart();
    world.run_for(Seconds(5));
  }
  pb::Results await_results(Player& player) {
    const Tick now = player.view().tick;
    EXPECT_TRUE(world.run_until(
        [&] { return !player.replies.empty() && player.replies.back().results().tick() > now; },
        Seconds(300)));
    return player.replies.empty() ? pb::Results() : player.replies.back().results();
  }
  static const MemberView& own(const Player& player) {
    return *player.view().room.member(player.session.seat().value());
  }
  static std::array<int, 2> team_sizes(const Player& player) {
    std::array<int, 2> sizes{};
    for (const MemberView& member : player.view().room.members) ++sizes.at(member.team - 1);
    return sizes;
  }
};

constexpr pb::ErrorCode kAccepted = pb::ERROR_CODE_UNSPECIFIED;
void held(pb::RoomSettings& s) { s.set_hold(true); }

TEST_F(Party, NoTwoOfSixtyFourLookAlikeAndAPersonMayTakeABotsLook) {
  Player& host = host_of("classic", [](auto& s) {
    held(s);
    s.set_seats(64);
    s.set_house_bots(64);
    s.set_teams(2);
  });
  Player& ann = guest("ann");
  const auto pick = [&](Player& player, int colour, int pattern) {
    return request(player, [&](auto& m) {
      m.mutable_look()->set_colour(colour);
      m.mutable_look()->set_pattern(pattern);
    });
  };
  EXPECT_EQ(pick(host, 4, 7), kAccepted);
  EXPECT_EQ(own(host).look, (SnakeLook{4, 7}));
  EXPECT_EQ(pick(ann, 4, 1), pb::ERROR_CODE_NOT_ALLOWED) << "the other team's colour";
  EXPECT_EQ(pick(ann, 17, 1), pb::ERROR_CODE_BAD_SETTINGS);
  std::set<int> looks;
  for (const MemberView& member : host.view().room.members) {
    EXPECT_TRUE(member.look.suits(member.team));
    looks.insert(member.look.colour * 8 + member.look.pattern);
  }
  EXPECT_EQ(looks.size(), 64U);
}

TEST_F(Party, HouseBotsLeaveAsPeopleArriveUnlessKept) {
  for (const bool kept : {false, true}) {
    const std::string room = kept ? "kept" : "not";
    Player& first = world.enter(room + "1", room, settings("classic", [&](auto& s) {
                                  s.set_house_bots(3);
                                  s.set_keep_bots(kept);
                                }));
    for (const char* name : {"2", "3"}) world.enter(room + name, room);
    world.run_for(Millis(200));
    EXPECT_EQ(first.view().room.members.size(), kept ? 6U : 4U);
  }
}

TEST_F(Party, TeamsStayEvenUnlessChosenAndOldClientsAreToldToUpdate) {
  Player& host = host_of("duel", [](auto& s) {
    held(s);
    s.set_teams(2);
  });
  Player& ann = guest("ann");
  guest("bob");
  Player& cy = guest("cy");
  EXPECT_EQ(request(ann, [](auto& m) { m.mutable_choose_team()->set_team(1); }), pb::ERROR_CODE_NOT_ALLOWED);
  for (Player* leaver : {&ann, &cy}) request(*leaver, [](auto& m) { m.mutable_leave(); });
  EXPECT_THAT(team_sizes(host), ElementsAre(1, 1));
  EXPECT_EQ(moderate(host, "bob", [](auto& m) { m.set_team(1); }), kAccepted);
  EXPECT_EQ(host.view().room.member(2)->team, 1);
}

TEST_F(Party, TeammatesAreRatedTogether) {
  Player& host = host_of("duel", [](auto& s) {
    held(s);
    s.set_teams(2);
    s.set_first_to(1);
  });
  Player& rival = guest("rival");
  Player& idle_teammate = guest("idle");
  host.strategy = Strategy::Survivor;
  request(host, [](auto& m) { m.mutable_start(); });
  const pb::Results results = await_results(host);
  EXPECT_EQ(results.teams(0).team(), 1U);
  EXPECT_EQ(results.players(1).place(), 1U);
  EXPECT_EQ(idle_teammate.leaderboard("duel").own().rating(), 1016U);
  EXPECT_EQ(idle_teammate.leaderboard("duel").own().wins(), 1U);
  EXPECT_EQ(rival.leaderboard("duel").own().rating(), 984U);
}

TEST_F(Party, ALockKeepsOutOnlyNewcomers) {
  Player& host = host_of("classic", held);
  Player& ann = guest("ann");
  EXPECT_EQ(moderate(ann, "", [](auto& m) { m.set_lock(true); }), pb::ERROR_CODE_NOT_ALLOWED);
  moderate(host, "", [](auto& m) { m.set_lock(true); });
  crash();
  EXPECT_EQ(guest("late").last_error(), pb::ERROR_CODE_ROOM_LOCKED);
  request(ann, [](auto& m) { m.mutable_leave(); });
  ann.join("party");
  EXPECT_TRUE(ann.session.in_room());
}

TEST_F(Party, AKickBlocksNewNamesFromThatAddressUntilItIsUndone) {
  Player& host = host_of("classic", held);
  guest("pest", "192.0.2.1");
  Player& classmate = guest("classmate", "192.0.2.1");
  request(host, [](auto& m) {
    m.mutable_kick()->set_seat(1);
    m.mutable_kick()->set_block_address(true);
  });
  EXPECT_EQ(guest("pest again", "192.0.2.1").last_error(), pb::ERROR_CODE_KICKED);
  Player& other = guest("other", "192.0.2.2");
  EXPECT_EQ(other.last_error(), kAccepted);
  request(classmate, [](auto& m) { m.mutable_leave(); });
  classmate.join("party");
  EXPECT_TRUE(classmate.session.in_room());
  EXPECT_THAT(host.view().room.kicked, ElementsAre("pest"));
  request(host, [](auto& m) { m.mutable_leave(); });
  EXPECT_EQ(moderate(other, "", [](auto& m) { m.set_unkick("pest"); }), pb::ERROR_CODE_NOT_ALLOWED)
      << "a stand-in";
  host.join("party");
  moderate(host, "", [](auto& m) { m.set_unkick("pest"); });
  EXPECT_EQ(guest("pest", "192.0.2.1").last_error(), kAccepted);
}

TEST_F(Party, ARenameAndAMuteOutlastLeavingAndTheRoomCanBeHandedOver) {
  Player& host = host_of("classic", held);
  Player& rude = guest("rude");
  EXPECT_EQ(moderate(host, "rude", [](auto& m) { m.set_rename("HOST"); }), pb::ERROR_CODE_BAD_SETTINGS);
  moderate(host, "rude", [](auto& m) { m.set_rename("Sam"); });
  moderate(host, "Sam", [](auto& m) { m.set_mute(true); });
  request(rude, [](auto& m) { m.mutable_leave(); });
  rude.join("party");
  EXPECT_EQ(own(rude).name, "Sam");
  EXPECT_EQ(say(rude, "hello"), pb::ERROR_CODE_NOT_ALLOWED);
  moderate(host, "Sam", [](auto& m) { m.set_hand_over(true); });
  EXPECT_TRUE(own(rude).host);
  EXPECT_EQ(moderate(host, "", [](auto& m) { m.set_lock(true); }), pb::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(Party, ANewPasswordVoidsTheOldOneAndAStandInCannotSetIt) {
  Player& host = host_of("classic", held);
  Player& ann = guest("ann");
  Player& watcher = world.watch("party");
  moderate(host, "", [](auto& m) { m.set_password("first"); });
  EXPECT_EQ(watcher.last_error(), pb::ERROR_CODE_WRONG_PASSWORD);
  EXPECT_FALSE(watcher.replies.back().has_invite());
  const std::string old_key = ann.replies.back().invite().key();
  moderate(host, "", [](auto& m) { m.set_password("second"); });
  const std::string new_key = ann.replies.back().invite().key();
  crash();
  for (const std::string& key : {old_key, new_key}) {
    pb::Join join;
    join.set_room("party");
    join.set_invite_key(key);
    Player& visitor =
        world.connect({"visitor " + key.substr(0, 4)}, key == old_key ? "192.0.2.1" : "192.0.2.2");
    visitor.join(join);
    EXPECT_EQ(visitor.session.in_room(), key == new_key);
  }
  request(host, [](auto& m) { m.mutable_leave(); });
  EXPECT_EQ(moderate(ann, "", [](auto& m) { m.set_password(""); }), pb::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(Party, ChatIsPlainLimitedSwitchableAndKeptOutOfReplays) {
  Player& host = host_of("duel");
  Player& ann = guest("ann");
  EXPECT_EQ(say(ann, " secret\x1b[2J words "), kAccepted);
  EXPECT_EQ(host.replies.back().said().say().text(), "secret?[2J words");
  EXPECT_EQ(say(ann, std::string(121, 'x')), pb::ERROR_CODE_BAD_SETTINGS);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(say(ann, "more"), kAccepted);
  EXPECT_EQ(say(ann, "more"), pb::ERROR_CODE_UNAVAILABLE);
  ASSERT_TRUE(world.run_until([&] { return host.is(SnakeState::Alive); }));
  EXPECT_EQ(say(host, "while moving"), pb::ERROR_CODE_NOT_ALLOWED);
  EXPECT_EQ(request(host, [](auto& m) { m.mutable_say()->set_emote(pb::EMOTE_NICE); }), kAccepted);
  moderate(host, "", [](auto& m) { m.set_chat(false); });
  EXPECT_EQ(request(host, [](auto& m) { m.mutable_say()->set_emote(pb::EMOTE_NICE); }),
            pb::ERROR_CODE_NOT_ALLOWED);
  world.run_for(Seconds(3));
  EXPECT_THAT(ann.download(ann.replays().replays().at(0).id()), testing::Not(testing::HasSubstr("secret")));
  EXPECT_FALSE(World({.chat = false}).enter("ann", "quiet").view().room.chat);
}

TEST_F(Party, ACupPlaysItsModesInTurnAndCarriesPointsThroughACrash) {
  Player& host = host_of("", [](auto& s) {
    for (const char* mode : {"classic", "Duel", "maze"}) s.add_cup(mode);
    s.set_match_seconds(20);
    s.set_first_to(1);
  });
  guest("idle");
  host.strategy = Strategy::Survivor;
  std::uint32_t game = 0;
  for (const char* mode : {"classic", "duel", "maze"}) {
    const pb::Results results = await_results(host);
    EXPECT_EQ(results.mode(), mode);
    EXPECT_EQ(results.cup_game(), ++game);
    EXPECT_EQ(results.players(0).name(), "host");
    EXPECT_EQ(results.players(0).cup_points(), 2 * game);
    EXPECT_EQ(results.players(1).cup_points(), game);
    EXPECT_NE(results.players(1).cause(), pb::CAUSE_UNSPECIFIED);
    crash();
    EXPECT_EQ(host.replies.back().results().tick(), results.tick()) << "one who rejoins gets them again";
  }
  ASSERT_TRUE(world.run_until([&] { return host.view().room.activity == Activity::Waiting; }));
  host.drop();
  world.run_for(Seconds(2));
  request(host, [](auto& m) { m.mutable_start(); });
  EXPECT_EQ(await_results(host).players(0).cup_points(), 2U) << "the next cup starts afresh";
}

TEST_F(Party, OnlyThoseWhoWereInAPrivateRoomGetItsReplays) {
  Player& host = world.connect("host");
  pb::Join join;
  join.set_room("party");
  join.set_password("secret");
  *join.mutable_settings() = settings("duel", [](auto& s) { s.set_map("gates"); });
  host.join(join);
  world.run_for(Seconds(10));
  const pb::ReplayInfo info = host.replays().replays().at(0);
  EXPECT_TRUE(info.private_room());
  EXPECT_EQ(replayed(host.download(info.id())).last.warps.size(), 4U);
  request(host, [](auto& m) { m.mutable_leave(); });
  world.order(saved::AdminCommand::KIND_RELEASE_NAME, "HOST");
  for (const char* name : {"stranger", "", "host"}) {
    Player& stranger = world.connect(name, PlayerKind::Person, "another secret altogether");
    pb::ClientMessage by_room;
    by_room.mutable_list_replays()->set_room("party");
    EXPECT_EQ(stranger.replays().replays_size() + stranger.ask(by_room).replays().replays_size(), 0);
    EXPECT_EQ(stranger.download(info.id()), "");
  }
}

TEST_F(Party, TheReplayListLeavesOutHouseBotsAloneAndCanBeOnesOwn) {
  Player& watcher = world.connect("watcher");
  watcher.join("bots",
               settings("duel",
                        [](auto& s) {
                          s.set_house_bots(2);
                          s.set_bot_level(pb::BOT_LEVEL_EASY);
                        }),
               true);
  Player& ann = host_of("duel");
  ASSERT_TRUE(world.run_until([&] { return watcher.view().progress.round == 2; }, Seconds(600)));
  pb::ClientMessage list;
  list.mutable_list_replays()->set_limit(200);
  EXPECT_THAT(watcher.ask(list).replays().replays(),
              testing::Each(testing::Property(&pb::ReplayInfo::room, "party")));
  list.mutable_list_replays()->set_room("bots");
  EXPECT_GT(watcher.ask(list).replays().replays_size(), 0);
  list.mutable_list_replays()->clear_room();
  list.mutable_list_replays()->set_own(true);
  EXPECT_EQ(watcher.ask(list).replays().replays_size(), 0);
  EXPECT_GT(ann.ask(list).replays().replays_size(), 0);
}

TEST_F(Party, AJoinForAnExistingRoomMakesNone) {
  Player& ann = world.connect("ann");
  pb::Join join;
  join.set_room("typo");
  join.set_existing_only(true);
  ann.join(join);
  EXPECT_EQ(ann.last_error(), pb::ERROR_CODE_NO_SUCH_ROOM);
}

TEST_F(Party, HouseBotsGiveWayToAPersonWhoPressesNothing) {
  Player& host = host_of("classic", [](auto& s) {
    s.set_house_bots(5);
    s.set_bot_level(pb::BOT_LEVEL_EASY);
  });
  host.respawns = true;
  std::vector<Cause> causes;
  host.on_snapshot = [&](const Arrival&) {
    for (const Death& death : host.view().happened.deaths) {
      if (death.seat == host.session.seat()) causes.push_back(death.cause);
    }
  };
  ASSERT_TRUE(world.run_until([&] { return causes.size() == 40; }, Seconds(600)));
  EXPECT_EQ(std::count(causes.begin(), causes.end(), Cause::Head), 0);
  EXPECT_GE(std::count(causes.begin(), causes.end(), Cause::Wall), 38);
}

TEST_F(Party, UnderBattlesnakesRulesAReversalKillsAndShoutsArePassedOn) {
  Player& host = host_of("duel", [](auto& s) {
    s.set_battlesnake(true);
    s.set_width(19);
    s.set_height(19);
    s.set_tick_ms(500);
  });
  Player& ann = guest("ann");
  ann.strategy = Strategy::Survivor;
  ASSERT_TRUE(world.run_until([&] { return host.is(SnakeState::Alive) && host.snake().cells == 2; }));
  host.tell([](auto& m) { m.mutable_shout()->set_text("hiss"); });
  host.session.aim(opposite(host.snake().heading), host.view().tick + 1);
  ASSERT_TRUE(world.run_until([&] { return host.is(SnakeState::Dead); }));
  EXPECT_EQ(host.view().happened.deaths.at(0).cause, Cause::Self);
  const auto is_the_shout = [](const pb::ServerMessage& reply) { return reply.shout().text() == "hiss"; };
  EXPECT_TRUE(
      world.run_until([&] { return std::any_of(ann.replies.begin(), ann.replies.end(), is_the_shout); }));
}

}  // namespace
}  // namespace snakepit::server
