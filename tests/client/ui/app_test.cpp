#include <gmock/gmock.h>

#include "client/replay/replay_player.hpp"
#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Sent = pb::ClientMessage;

pb::ServerMessage room_list(const std::vector<std::string>& names) {
  pb::ServerMessage message;
  for (const std::string& name : names) {
    pb::RoomSummary& room = *message.mutable_rooms()->add_rooms();
    room.set_name(name);
    room.set_seats(12);
    room.set_yours(name == "mine");
    room.set_activity(room.yours() ? pb::ACTIVITY_SUSPENDED : pb::ACTIVITY_RUNNING);
  }
  return message;
}

pb::ServerMessage own_standing(const char* mode, std::uint32_t best, std::uint32_t rank) {
  pb::ServerMessage message;
  message.mutable_leaderboard()->set_mode(mode);
  message.mutable_leaderboard()->mutable_own()->set_best(best);
  message.mutable_leaderboard()->mutable_own()->set_rank(rank);
  message.mutable_leaderboard()->add_standings()->set_rank(1);
  return message;
}

TEST(App, RemembersTheNameAndServerThatWorked) {
  TestApp app;
  app.start({.server = ServerUrl{Address{"::1", 9}}, .name = "Zoë"});
  app.welcome();
  app.start({.server = ServerUrl{Address{"::1", 10}}, .name = "Never welcomed"});
  app.start();
  EXPECT_EQ(app.dialled, (Address{"::1", 9}));
  EXPECT_EQ(app.session->identity().name, "Zoë");
}

TEST(App, AsksForANameWhenThereIsNone) {
  TestApp app;
  app.login = "";
  app.start();
  app->press(Key::Accept);
  EXPECT_EQ(app->notice(), "The name is empty.");
  app.type("quill");
  app->type("é");
  app->press(Key::Erase);
  app->press(Key::Accept);
  EXPECT_EQ(app.session->identity().name, "quill");
  EXPECT_FALSE(app->exit());
}

TEST(App, AsksAgainWhenTheNameIsTakenAndThenJoinsTheRoomThatWasWanted) {
  TestApp app;
  app.start({.room = "den"});
  app.refuse(pb::ERROR_CODE_NAME_TAKEN, "Ada is taken.");
  EXPECT_EQ(app->screen(), Screen::NameEntry);
  EXPECT_EQ(app->notice(), "Ada is taken.");
  app.type("2");
  app->press(Key::Accept);
  app.welcome();
  EXPECT_EQ(app.session->identity().name, "Ada2");
  EXPECT_EQ(app.sent.back().join().room(), "den");
}

TEST(App, AFirstConnectionThatFailsExitsOrAsksForAnAddress) {
  for (const bool exits : {true, false}) {
    TestApp app;
    app.exit_on_failure = exits;
    app.start();
    app.session->closed("Refused.");
    app->update();
    EXPECT_EQ(app.exit().status, exits ? 1 : -1);
    EXPECT_EQ(exits ? app.exit().line : app->notice(), "Refused.");
  }
}

TEST(App, AMistypedAddressCanBeMended) {
  TestApp app;
  app.start_at_title();
  app.choose("Server");
  app->press(Key::Erase);
  app->press(Key::Accept);
  EXPECT_EQ(app.dialled.port, 777);
  app.session->closed("Refused.");
  app->update();
  EXPECT_FALSE(app->exit());
  EXPECT_THAT(app.selected(), ElementsAre("Address", "127.0.0.1:777"));
}

TEST(App, ARefusedJoinFromTheCommandLineExitsWithTheCause) {
  TestApp app;
  app.start({.room = "den"});
  app.welcome();
  app.refuse(pb::ERROR_CODE_ROOM_FULL, "Full.\x1b[2J", true);
  EXPECT_EQ(app.exit().status, 1);
  EXPECT_EQ(app.exit().line, "Full.?[2J");
}

TEST(App, EnterAtTheTitleStartsAQuickMatchOfTheChosenMode) {
  TestApp app;
  app.start_at_title();
  app->press(Key::Left);
  EXPECT_THAT(app.selected(), ElementsAre("Quick match", "royale"));
  app->press(Key::Accept);
  const pb::Join join = app.sent.back().join();
  EXPECT_EQ(join.room(), "");
  EXPECT_EQ(join.settings().mode(), "duel");
  EXPECT_TRUE(join.settings().royale());
  app.seat_in_room();
  EXPECT_EQ(app->screen(), Screen::Game);
}

TEST(App, TheRoomListRefreshesAndTheSelectionStaysOnItsRoom) {
  TestApp app;
  app.start_at_title();
  app.hear(room_list({"one", "two"}));
  app.choose("two", Key::Erase);
  app.pass(Seconds(1));
  EXPECT_EQ(app.count(Sent::kListRooms), 1);
  app.pass(Seconds(1));
  EXPECT_EQ(app.count(Sent::kListRooms), 2);
  app.hear(room_list({"mine", "two", "zero", "one"}));
  app.type("v");
  EXPECT_EQ(app.sent.back().join().room(), "two");
  EXPECT_TRUE(app.sent.back().join().watch());
  app.choose("mine", Key::Erase);
  EXPECT_EQ(app.selected().back(), "your suspended game");
}

TEST(App, TheRoomListCallsARoyaleWhatTheQuickMatchDoes) {
  TestApp app;
  app.start_at_title();
  pb::ServerMessage list = room_list({"one"});
  list.mutable_rooms()->mutable_rooms(0)->set_royale(true);
  app.hear(list);
  app.choose("one", Key::Erase);
  EXPECT_EQ(app.selected().at(1), "royale");
}

TEST(App, TheFormMakesARoomAndKeepsWhatWasTypedWhenRefused) {
  TestApp app;
  app.start_at_title();
  app.choose("Make a room");
  app.choose("Map", Key::Left);
  app.choose("Wait for all", Key::Right);
  app.choose("House bots", Key::Right);
  app.choose("Seats", Key::Erase);
  app.type("65");
  app->press(Key::Accept);
  EXPECT_EQ(app->notice(), "Seats takes a whole number from 1 to 64, not '65'.");
  app->press(Key::Erase);
  app->press(Key::Accept);
  const pb::Join join = app.sent.back().join();
  EXPECT_EQ(join.room(), "Ada's room");
  EXPECT_EQ(join.settings().map(), "garden");
  EXPECT_EQ(join.settings().seats(), 6);
  EXPECT_TRUE(join.settings().hold());
  EXPECT_TRUE(join.settings().has_house_bots());
  EXPECT_FALSE(join.settings().has_wrap());
  app.refuse(pb::ERROR_CODE_BAD_SETTINGS, "No.", true);
  EXPECT_THAT(app.selected(), ElementsAre("Seats", "6"));
}

TEST(App, TheFormDoesNotJoinARoomThatExists) {
  TestApp app;
  app.start_at_title();
  app.hear(room_list({"ADA'S ROOM"}));
  app.choose("Make a room");
  app->press(Key::Accept);
  EXPECT_EQ(app.count(Sent::kJoin), 0);
  EXPECT_THAT(app->notice(), HasSubstr("Choose another"));
}

TEST(App, TheHostReadiesStartsPausesKicksAndChangesTheMode) {
  TestApp app;
  app.room.state.set_host("Ada");
  app.room.state.set_activity(pb::ACTIVITY_WAITING);
  app.room.state.mutable_settings()->set_first_to(5);
  app.start_in_game();
  app->press(Key::Accept);
  EXPECT_TRUE(app.sent.back().ready().ready());
  app.type("g");
  EXPECT_TRUE(app.sent.back().has_start());
  app.type("p");
  EXPECT_TRUE(app.sent.back().pause().paused());
  app->press(Key::Back);
  app.choose("Players");
  app.choose("Bob");
  app.choose("Kick");
  EXPECT_EQ(app.sent.back().kick().seat(), 1);
  EXPECT_EQ(app.sent.back().kick().name(), "Bob");
  app->press(Key::Back);
  app.choose("Change the game");
  app.choose("Mode", Key::Right);
  app->press(Key::Accept);
  EXPECT_EQ(app.sent.back().configure().settings().mode(), "duel");
  EXPECT_EQ(app.sent.back().configure().settings().first_to(), 0);
  EXPECT_EQ(app->screen(), Screen::Game);
  app.refuse(pb::ERROR_CODE_BAD_SETTINGS, "No.");
  EXPECT_THAT(app.selected(), ElementsAre("Mode", "duel"));
}

TEST(App, HelpPausesOnlyOneWhoPlaysAlone) {
  for (const pb::PlayerKind rival : {pb::PLAYER_KIND_HOUSE, pb::PLAYER_KIND_PERSON}) {
    TestApp app;
    app.room.state.mutable_members(1)->set_kind(rival);
    app.start_in_game();
    app.type("?");
    EXPECT_EQ(app.sent.back().pause().paused(), rival == pb::PLAYER_KIND_HOUSE);
    app->press(Key::Back);
    EXPECT_EQ(app.count(Sent::kPause), rival == pb::PLAYER_KIND_HOUSE ? 2 : 0);
  }
}

TEST(App, EverySetOfKeysTurns) {
  TestApp app;
  app.start_in_game();
  app.sent.clear();
  app.type("wdsakljhW");
  std::vector<int> turns;
  turns.reserve(app.sent.size());
  for (const Sent& message : app.sent) turns.push_back(message.turn().direction());
  EXPECT_THAT(turns, ElementsAre(1, 2, 3, 4, 1, 2, 3, 4, 1));
}

TEST(App, TheKeysOfWasdTurnInOtherScripts) {
  const std::vector<std::vector<std::string>> layouts{
      {"ц", "в", "ы", "ф"}, {"ς", "δ", "σ", "α"},     {"ς", "Δ", "Σ", "Α"},
      {"'", "ג", "ד", "ש"}, {"ص", "ي", "س", "ش"},     {"ص", "ی", "س", "ش"},
      {"ไ", "ก", "ห", "ฟ"}, {"ㅈ", "ㅇ", "ㄴ", "ㅁ"}, {"წ", "დ", "ს", "ა"}};
  const KeyMap keys([](std::string_view) { return std::string(); });
  for (const std::vector<std::string>& layout : layouts) {
    for (std::size_t way = 0; way < layout.size(); ++way)
      EXPECT_EQ(keys.key_for(layout[way]), static_cast<Key>(way)) << layout[way];
  }
}

TEST(App, ARestartSaysThatItReconnectsOnEveryScreen) {
  TestApp app;
  app.start_in_game();
  app.refuse(pb::ERROR_CODE_SHUTTING_DOWN, "The server is shutting down.");
  EXPECT_EQ(app.banner().headline, "Reconnecting...");
  app->press(Key::Back);
  EXPECT_EQ(app->notice(), "The server is shutting down. Reconnecting...");
}

TEST(App, TheCauseOfADeathThatWasMissedComesFromTheRoom) {
  TestApp app;
  app.room.delta(Death{.seat = 0, .cause = Cause::Snake, .killer = 1, .score = 30});
  app.room.state.mutable_members(0)->set_cause(pb::CAUSE_SNAKE);
  app.room.state.mutable_members(0)->set_killer("Bob");
  app.start_in_game();
  EXPECT_THAT(app.banner().lines, ElementsAre("You ran into Bob", "Score 30"));
}

TEST(App, ASnapshotIsAnsweredUnlessSomethingWasJustSent) {
  TestApp app;
  app.start_in_game();
  EXPECT_TRUE(app.sent.front().hello().heartbeats());
  for (int tick = 0; tick < 4; ++tick) {
    app.pass(Millis(150));
    app.hear(app.room.delta());
  }
  EXPECT_EQ(app.count(Sent::kHeartbeat), 2);
}

TEST(App, ATurnCarriesTheTickThatCameWithItsKey) {
  TestApp app;
  app.start_in_game();
  app.type("w");
  EXPECT_EQ(app.sent.back().turn().not_before(), 0U);
  app->type("d", 7);
  EXPECT_EQ(app.sent.back().turn().not_before(), 7U);
  app->press_second(Key::Down, 8);
  EXPECT_EQ(app.sent.back().turn().not_before(), 8U);
}

TEST(App, APasteStaysUnderTheFloodLimit) {
  TestApp app;
  app.start_in_game();
  app.type(std::string(1000, 'w') + std::string(1000, 'p'));
  EXPECT_LT(app.sent.size(), 150);
  app.pass(Millis(100));
  app.type("s");
  EXPECT_EQ(app.sent.back().turn().direction(), pb::DIRECTION_DOWN);
}

TEST(App, GameOverTellsTheCauseTheScoreAndTheBest) {
  for (const int score : {30, 50}) {
    TestApp app;
    app.start_in_game();
    EXPECT_EQ(app.sent.back().get_leaderboard().mode(), "wrap");
    app.hear(own_standing("wrap", 40, 7));
    app.hear(app.room.delta(Death{.seat = 0, .cause = Cause::Snake, .killer = 1, .score = score}));
    EXPECT_EQ(app.count(Sent::kGetLeaderboard), 2);
    app.hear(own_standing("wrap", std::max(score, 40), 3));
    if (score == 30) {
      EXPECT_THAT(app.banner().lines, ElementsAre("You ran into Bob", "Score 30", "Personal best 40",
                                                  "You rank 3 in wrap", "1st of 2 in this room"));
    } else {
      EXPECT_THAT(app.banner().lines, ElementsAre("You ran into Bob", "Score 50 - a new personal best!",
                                                  "You rank 3 in wrap", "1st of 2 in this room"));
    }
    app.type("n");
    EXPECT_TRUE(app.sent.back().has_respawn());
  }
}

TEST(App, OneWhoLeftIsStillNamedAndTheNewsGoesStale) {
  TestApp app;
  app.start_in_game();
  app.room.state.mutable_members()->RemoveLast();
  app.hear(app.room.room());
  app.hear(app.room.delta(Death{.seat = 1, .cause = Cause::Left}));
  EXPECT_EQ(app.scene().deaths.at(0).text, "Bob left");
  app.pass(kKillFeedTime);
  EXPECT_TRUE(app.scene().deaths.empty());
}

TEST(App, ALostServerShowsAndThenEndsIt) {
  TestApp app;
  app.start_in_game();
  app.session->closed("Lost.");
  EXPECT_EQ(app.banner().kind, Banner::Kind::Reconnecting);
  app.open();
  app.welcome();
  app.seat_in_room();
  EXPECT_FALSE(app.scene().banner);
  app.session->closed("Lost.");
  app.pass(Seconds(61));
  app.session->closed("Refused.");
  app->update();
  EXPECT_EQ(app.exit().status, 1);
  EXPECT_EQ(app.exit().line, "The server did not come back. Refused.");
}

TEST(App, AKickLeadsToTheTitleFromAnyScreen) {
  TestApp app;
  app.start_in_game();
  app.type("?");
  app.refuse(pb::ERROR_CODE_KICKED, "Kicked.", true);
  EXPECT_EQ(app->screen(), Screen::Title);
  EXPECT_EQ(app->notice(), "Kicked.");
}

TEST(App, QuittingSendsLeave) {
  TestApp app;
  app.start_in_game();
  app.type("q");
  app->press(Key::Accept);
  EXPECT_EQ(app.exit().status, 0);
  app.close();
  EXPECT_TRUE(app.sent.back().has_leave());
}

TEST(App, TheLeaderboardShowsYourRowAndIgnoresALateAnswer) {
  TestApp app;
  app.start_at_title();
  app.choose("Leaderboards");
  app.hear(own_standing("classic", 40, 77));
  EXPECT_EQ(app->menu().rows.back().cells.front(), "77th");
  EXPECT_TRUE(app->menu().rows.back().yours);
  app.choose("Board", Key::Left);
  EXPECT_EQ(app.sent.back().get_leaderboard().mode(), "daily");
  EXPECT_TRUE(app.sent.back().get_leaderboard().bots());
  app.hear(own_standing("duel", 40, 77));
  EXPECT_EQ(app->menu().rows.back().cells.front(), "Asking the server...");
}

TEST(App, AReplayIsSavedUnderASafeNameAndPlays) {
  TestApp app;
  app.start_at_title();
  app.choose("Replays");
  pb::ServerMessage message;
  pb::ReplayInfo& info = *message.mutable_replays()->add_replays();
  info.set_id(7);
  info.set_mode("../../Duel");
  info.set_player("-rf /é\n$(x)");
  app.hear(message);
  app->press(Key::Accept);
  app->update();
  const std::string file = FakeRoom().replay(50);
  for (std::size_t offset = 0; offset < file.size(); offset += 400) {
    ASSERT_EQ(app.sent.back().get_replay().offset(), offset);
    pb::ReplayChunk& chunk = *message.mutable_replay_chunk();
    chunk.set_id(7);
    chunk.set_offset(offset);
    chunk.set_total(file.size());
    chunk.set_data(file.substr(offset, 400));
    app.hear(message);
  }
  EXPECT_EQ(contents_of(app.folder / "replays/duel-rf-x-7.snakepit"), file);
  app.pass(Millis(300));
  EXPECT_EQ(app.scene().view->tick, 1003);
  EXPECT_EQ(app.scene().focus, 1);
  app->press(Key::Back);
  EXPECT_EQ(app->screen(), Screen::Replays);
}

TEST(App, PlaysAReplayFileWithNoServerAndSaysThatItIsCutOff) {
  TestApp app;
  app.start({.replay = app.folder.write("cut", FakeRoom().replay(50).substr(0, 300))});
  EXPECT_EQ(app.session, nullptr);
  app->press(Key::Right);
  EXPECT_EQ(app.scene().alert.value_or(Banner{}).headline, "The file is cut off here.");
  app.type("r.");
  EXPECT_EQ(app.scene().view->tick, 1001);
  EXPECT_TRUE(app->replay()->paused());
}

TEST(App, OnlyItsOwnErrorEndsADownload) {
  for (const bool own : {false, true}) {
    TestApp app;
    app.start_at_title();
    const std::uint32_t room_list_id = app.sent.back().request_id();
    app.choose("Replays");
    pb::ServerMessage message;
    message.mutable_replays()->add_replays()->set_id(7);
    app.hear(message);
    app->press(Key::Accept);
    app->update();
    message.mutable_error()->set_message("Not now.");
    message.set_request_id(own ? app.sent.back().request_id() : room_list_id);
    app.hear(message);
    EXPECT_EQ(app->notice(), own ? "Not now." : "Downloading: 0%");
  }
}

TEST(App, ChosenKeysReplaceTheDefaultsInPlayAndInHints) {
  TestApp app;
  app.folder.write("profile.toml", "key-up = 'Z'\r\nKEY-LEFT = 'q e\u0301'\r\nkey-again = 'x'\r\n");
  app.start_in_game();
  app.sent.clear();
  for (const char* character : {"z", "q", "w", "a", "s", "É", "я"}) app->type(character);
  std::vector<int> turns;
  for (const Sent& message : app.sent) turns.insert(turns.end(), message.turn().direction());
  EXPECT_THAT(turns, ElementsAre(1, 4, 3, 4, 1));
  EXPECT_EQ(app->help_keys().front().action, "turn (or zqsd)");
  for (const KeyHint& hint : app.scene().hints) EXPECT_NE(hint.action, "quit");
  app.hear(app.room.delta(Death{.seat = 0, .cause = Cause::Self}));
  EXPECT_EQ(app.banner().prompt, "Press x to play again");
}

TEST(App, OneCharacterChosenForTwoKeysIsRefusedByName) {
  TestApp app;
  app.folder.write("profile.toml", "key-up = 'z'\nkey-quit = 'Z'\n");
  EXPECT_THAT([&] { app.start(); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("key-quit")));
}

TEST(App, QuitInMidRoundWaitsForEnterWhileTheSnakeStillSteers) {
  TestApp app;
  app.start_in_game();
  app.type("qq");
  EXPECT_THAT(app->notice(), HasSubstr("Enter quits"));
  app.type("s");
  EXPECT_EQ(app.sent.back().turn().direction(), pb::DIRECTION_DOWN);
  app->press(Key::Accept);
  app.type("q");
  app.pass(Seconds(5));
  app->press(Key::Accept);
  EXPECT_FALSE(app->exit());
  app.hear(app.room.delta(Death{.seat = 0, .cause = Cause::Self}));
  app.type("q");
  EXPECT_EQ(app.exit().status, 0);
}

TEST(App, SpacesAroundAPastedAddressAreIgnored) {
  TestApp app;
  app.start_at_title();
  app.choose("Server");
  while (!app.selected().back().empty()) app->press(Key::Erase);
  app->type(" pit.example:9 \u00a0");
  app->press(Key::Accept);
  EXPECT_EQ(app.dialled, (Address{"pit.example", 9}));
}

TEST(App, APastedLinkLeadsIntoItsRoomAndItsServerIsRemembered) {
  TestApp app;
  app.start_at_title();
  app.choose("Server");
  while (!app.selected().back().empty()) app->press(Key::Erase);
  app->type("https://pit.example/snake/r/den#key=abc");
  app->press(Key::Accept);
  app.welcome();
  EXPECT_EQ(app.sent.back().join().room(), "den");
  EXPECT_EQ(app.sent.back().join().invite_key(), "abc");
  app.start_at_title();
  app.choose("Server", Key::Erase);
  EXPECT_EQ(app.selected().back(), "https://pit.example/snake/");
  EXPECT_EQ(Profile(app.folder.path()).get("server"), "https://pit.example/snake/");
}

}  // namespace
}  // namespace snakepit::client
