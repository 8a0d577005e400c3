// What an App offers for a room of friends: its own server, the form, looks, moderation, chat and results.
#include <gmock/gmock.h>

#include <set>

#include "common/base/text.hpp"
#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

class Party : public testing::Test {
 protected:
  Party() {
    app.room.state.set_chat(true);
    app.room.state.set_host("Ada");
    for (pb::Member& member : *app.room.state.mutable_members())
      to_wire(numbered_look(member.seat()), *member.mutable_look());
  }

  pb::RoomSettings submitted() {
    app->press(Key::Accept);
    pb::RoomSettings settings = app.last(pb::ClientMessage::kJoin).join().settings();
    app.refuse(pb::ERROR_CODE_BAD_SETTINGS, "No.", true);
    return settings;
  }

  void hear_said(const char* name, const char* text) {
    pb::ServerMessage message;
    message.mutable_said()->set_name(name);
    message.mutable_said()->mutable_say()->set_text(text);
    app.hear(message);
  }

  static pb::ServerMessage results(Tick tick) {
    pb::ServerMessage message;
    pb::Results& all = *message.mutable_results();
    all.set_tick(tick);
    all.set_mode("wrap");
    for (const char* name : {"=Zoë, B", "Ada"}) {
      pb::PlayerResult& player = *all.add_players();
      player.set_name(name);
      player.set_place(all.players_size());
      player.set_best(7);
    }
    all.mutable_players(1)->set_cause(pb::CAUSE_SNAKE);
    all.mutable_players(1)->set_killer("=Zoë, B");
    return message;
  }

  TestApp app;
};

TEST_F(Party, WithNoServerItStartsItsOwnAndStopsItButANamedServerStillFails) {
  std::weak_ptr<void> process;
  app.start_server = [&](LocalServerOptions options) {
    const auto running = std::make_shared<int>();
    process = running;
    return LocalServer{
        {"127.0.0.1", 9}, options.hosting ? "http://192.0.2.1:9/" : "", options.hosting, running};
  };
  const auto start_refused = [&](const Launch& launch) {
    app.start(launch);
    app.session->closed("Refused.");
    app->update();
  };
  start_refused({.server = ServerUrl{}});
  EXPECT_EQ(app.exit().line, "Refused.");

  start_refused({});
  app.choose("Play alone");
  app.welcome();
  EXPECT_EQ(app.dialled.port, 9);
  EXPECT_EQ(app->screen(), Screen::Title);
  EXPECT_EQ(Profile(app.folder.path()).get("server"), "");
  app.choose("Server");
  app.choose("Host a game");
  app.welcome();
  EXPECT_TRUE(app.last(pb::ClientMessage::kJoin).join().settings().hold());
  EXPECT_THAT(app.last(pb::ClientMessage::kJoin).join().room(), testing::MatchesRegex("party-[0-9a-f]{4}"));
  app.room.state.set_activity(pb::ACTIVITY_WAITING);
  app.seat_in_room();
  EXPECT_EQ(app.scene().link, "http://192.0.2.1:9/r/den");
  EXPECT_FALSE(process.expired());
  const auto asks = [&] { return !app->exit() && app->notice().starts_with("End the game for everyone?"); };
  app.type("q");
  EXPECT_TRUE(asks());
  app->press(Key::Back);
  app.type("q");
  EXPECT_TRUE(asks());
  app.choose("Leave the room");
  app.choose("Quit");
  EXPECT_TRUE(asks());
  app->press(Key::Accept);
  EXPECT_EQ(app.exit().status, 0);
  app.close();
  EXPECT_TRUE(process.expired());
}

TEST_F(Party, JoinByNameAsksBeforeItMakesARoom) {
  app.start_at_title();
  app.choose("Join by name or code");
  app.type("den");
  app->press(Key::Accept);
  EXPECT_TRUE(app.sent.back().join().existing_only());
  app.refuse(pb::ERROR_CODE_NO_SUCH_ROOM, "None.", true);
  app.choose("Make it");
  EXPECT_EQ(app.sent.back().join().room(), "den");
  EXPECT_FALSE(app.sent.back().join().existing_only());
}

TEST_F(Party, TheFirstDigitReplacesANumberAndASettingKeepsToTheModesWhereItMeansTheSame) {
  app.start_at_title();
  app.choose("Make a room");
  app.choose("First to", Key::Right);
  app.type("30");
  EXPECT_EQ(app.selected().back(), "30");
  app->press(Key::Down);
  app->press(Key::Up);
  app.type("5");
  for (const auto& [mode, first_to] : {std::pair{"wrap", 5}, {"duel", 0}, {"classic", 5}}) {
    app.choose("Mode", Key::Right);
    const pb::RoomSettings settings = submitted();
    EXPECT_EQ(settings.mode(), mode);
    EXPECT_EQ(settings.first_to(), first_to);
  }
}

TEST_F(Party, ACupIsEnteredAGameAtATime) {
  app.start_at_title();
  app.choose("Make a room");
  app.choose("Map", Key::Left);
  app.choose("Cup", Key::Right);
  app.choose("  Game 3", Key::Left);
  EXPECT_THAT(submitted().cup(), testing::ElementsAre("classic", "wrap", "duel"));
  app->press(Key::Right);
  const pb::RoomSettings settings = submitted();
  EXPECT_THAT(settings.cup(), testing::ElementsAre("classic", "wrap"));
  EXPECT_EQ(settings.map(), "");
}

TEST_F(Party, ALookSkipsThoseTakenAndIsAskedForAgainInTheNextRoom) {
  app.room.state.mutable_members(1)->set_kind(pb::PLAYER_KIND_PERSON);
  app.start_in_game();
  app.type("o");
  app.choose("Pattern", Key::Right);
  app.choose("Colour", Key::Right);
  EXPECT_EQ(from_wire(app.last(pb::ClientMessage::kLook).look()), (SnakeLook{2, 1}));
  app.sent.clear();
  app.start_in_game();
  EXPECT_EQ(from_wire(app.last(pb::ClientMessage::kLook).look()), (SnakeLook{2, 1}));
  pb::ServerMessage refusal;
  refusal.mutable_error()->set_message("Taken.");
  refusal.set_request_id(app.last(pb::ClientMessage::kLook).request_id());
  app.hear(refusal);
  EXPECT_EQ(app->notice(), "");
}

TEST_F(Party, AHouseBotsLookCanBeChosen) {
  app.room.state.mutable_members(1)->set_kind(pb::PLAYER_KIND_HOUSE);
  to_wire(SnakeLook{1, 0}, *app.room.state.mutable_members(1)->mutable_look());
  app.start_in_game();
  app.type("o");
  app.choose("Colour", Key::Right);
  EXPECT_EQ(from_wire(app.last(pb::ClientMessage::kLook).look()), (SnakeLook{1, 0}));
}

TEST_F(Party, TheHostModeratesAndTheLinkFollowsThePassword) {
  app.room.state.mutable_settings()->set_teams(2);
  app.room.state.mutable_members(1)->set_team(2);
  app.room.state.add_kicked("Cy");
  app.start_in_game();
  const auto change = [&](const char* row, Key key = Key::Accept) {
    app.choose(row, key);
    return app.last(pb::ClientMessage::kModerate).moderate();
  };
  app->press(Key::Back);
  app.choose("Host controls");
  EXPECT_TRUE(change("Lock").lock());
  EXPECT_EQ(change("Chat").action_case(), pb::Moderate::kChat);
  EXPECT_EQ(change("Let Cy back in").unkick(), "Cy");
  app.choose("New password", Key::Erase);
  app.type("hush");
  EXPECT_EQ(change("New password").password(), "hush");
  pb::ServerMessage invite;
  invite.mutable_invite()->set_key("new");
  app.hear(invite);
  EXPECT_EQ(app.session->room_request().invite_key(), "new");

  app.pass(Seconds(5));
  app->press(Key::Back);
  app.choose("Players");
  app.choose("Bob");
  EXPECT_TRUE(change("Mute for everyone").mute());
  EXPECT_EQ(change("Team", Key::Right).team(), 1);
  app.choose("Rename", Key::Erase);
  app.type("Rob");
  EXPECT_EQ(change("Rename").rename(), "Rob");
  app.choose("Kick and block address");
  EXPECT_TRUE(app.last(pb::ClientMessage::kKick).kick().block_address());
  app.choose("Bob");
  const pb::Moderate hand_over = change("Make host");
  EXPECT_TRUE(hand_over.hand_over());
  EXPECT_EQ(hand_over.member(), "Bob");
}

TEST_F(Party, AMovingSnakeSendsEmotesAndADeadOneText) {
  app.start_in_game();
  app.type("t4");
  EXPECT_EQ(app.last(pb::ClientMessage::kSay).say().emote(), pb::EMOTE_GOOD_GAME);
  app.type("84");
  EXPECT_EQ(app.sent.back().turn().direction(), pb::DIRECTION_LEFT);
  app.hear(app.room.delta(Death{.seat = 0, .cause = Cause::Self}));
  app.type("t" + std::string(200, 'q'));
  app->press(Key::Accept);
  EXPECT_EQ(app.last(pb::ClientMessage::kSay).say().text(), std::string(kMaxChatColumns, 'q'));
  EXPECT_EQ(app->screen(), Screen::Game);
}

TEST_F(Party, ChatIsPlainTextAndCanBeHidden) {
  app.start_in_game();
  hear_said("Cy", "\x1b[2Jhi");
  hear_said("Bob", "boo");
  EXPECT_EQ(app.scene().chat.at(1).text, "?[2Jhi");
  app.type("u");
  app.choose("Bob");
  app.choose("Hide their chat");
  EXPECT_EQ(app.scene().chat.at(0).name, "Cy");
  app->press(Key::Back);
  app.choose("Chat");
  EXPECT_TRUE(app.scene().chat.empty());
}

TEST_F(Party, AReportCarriesTheLastLineAndItsProof) {
  app.room.state.mutable_members(1)->set_player(2);
  app.start_in_game();
  pb::ServerMessage message;
  message.mutable_said()->set_name("Bob");
  message.mutable_said()->set_player(2);
  message.mutable_said()->set_mac("proof");
  message.mutable_said()->mutable_say()->set_text("boo");
  app.hear(message);
  app.type("u");
  app.choose("Bob");
  app.choose("Report their last message");
  const pb::Report report = app.last(pb::ClientMessage::kReport).report();
  EXPECT_EQ(report.player(), 2);
  EXPECT_EQ(report.line(), "boo");
  EXPECT_EQ(report.mac(), "proof");
}

TEST_F(Party, AnAnnouncementIsShownDuringPlay) {
  app.start_in_game();
  pb::ServerMessage message;
  message.mutable_notice()->set_text("The server will restart in 2 minutes.");
  app.hear(message);
  EXPECT_EQ(app->notice(), message.notice().text());
}

TEST_F(Party, ResultsStayUntilDismissedAndAreSavedForASpreadsheet) {
  app.start_in_game();
  app.hear(results(900));
  EXPECT_EQ(app->screen(), Screen::Game);
  app.hear(app.room.delta());
  app.hear(results(1001));
  app->press(Key::Accept);
  app.pass(Seconds(60));
  ASSERT_EQ(app->screen(), Screen::Results);
  EXPECT_THAT(app->menu().lines, testing::ElementsAre("You: 2nd of 2, best 7, killed by =Zoë, B"));
  app.type("e");
  EXPECT_EQ(contents_of(std::filesystem::directory_iterator(app.folder / "results")->path()),
            "\xEF\xBB\xBFplace,name,team,mode,score,best,kills,last_death,killer,cup_points,cup_place\r\n"
            "1,\"'=Zoë, B\",,wrap,0,7,0,,,,\r\n2,Ada,,wrap,0,7,0,snake,\"'=Zoë, B\",,\r\n");
  app.type("s");
  EXPECT_EQ(app.sent.back().turn().direction(), pb::DIRECTION_DOWN);
  app.hear(results(1001));
  EXPECT_EQ(app->screen(), Screen::Game);
  app.type("b");
  EXPECT_EQ(app->screen(), Screen::Results);
}

TEST_F(Party, AKioskSavesNoResults) {
  app.start({.room = "den", .kiosk = KioskLimits{}});
  app.welcome();
  app.seat_in_room();
  app.hear(results(900));
  app.type("be");
  EXPECT_EQ(app->screen(), Screen::Results);
  EXPECT_EQ(app->notice(), "");
  for (const KeyHint& hint : app->menu().hints) EXPECT_NE(hint.keys, "e");
}

TEST_F(Party, ALongNameKeepsItsEnd) {
  EXPECT_EQ(shortened("survivor-bot-27", 10), "survivo~27");
  EXPECT_EQ(shortened("蛇蛇蛇蛇蛇蛇", 8), "蛇蛇~蛇");
  EXPECT_EQ(shortened("Ada", 10), "Ada");
}

TEST_F(Party, LongNamesThatDifferOnlyInTheMiddleCanBeToldApart) {
  const std::vector<std::string_view> names{"survivor-5620-a-bot", "survivor-5620-b-bot",
                                            "survivor-7777-b-bot", "ученик-первый-класс",
                                            "ученик-пятый-класс"};
  for (int columns = 4; columns < 20; ++columns) {
    std::set<std::string> shown;
    for (const std::string_view name : names) {
      const std::string label = shortened(name, columns, names);
      EXPECT_LE(columns_of(label), columns) << label;
      shown.insert(label);
    }
    EXPECT_EQ(shown.size(), names.size()) << columns;
  }
}

TEST_F(Party, ChatKeepsTheRestOfASentenceWhenPlayBeginsUntilAnArrowKeySteers) {
  app.room.state.set_activity(pb::ACTIVITY_PAUSED);
  app.start_in_game();
  app.type("tgood ");
  app.room.state.set_activity(pb::ACTIVITY_RUNNING);
  app.hear(app.room.room());
  app.pass(Seconds(3));
  app.type("squad");
  EXPECT_EQ(app.selected().back(), "good squad");
  EXPECT_EQ(app.count(pb::ClientMessage::kTurn), 0);
  app->press(Key::Up);
  EXPECT_EQ(app->screen(), Screen::Game);
  EXPECT_EQ(app.count(pb::ClientMessage::kTurn), 1);
}

TEST_F(Party, ALineThatIsRefusedBecomesTheDraftAgain) {
  app.room.state.set_activity(pb::ACTIVITY_WAITING);
  app.start_in_game();
  app.type("thello");
  app->press(Key::Accept);
  app.refuse(pb::ERROR_CODE_UNAVAILABLE, "Too fast.");
  app.type("t");
  EXPECT_EQ(app.selected().back(), "hello");
}

TEST_F(Party, HiddenChatStaysHiddenAfterARename) {
  app.room.state.mutable_members(1)->set_player(2);
  app.start_in_game();
  app.type("u");
  app.choose("Bob");
  app.choose("Hide their chat");
  app.room.state.mutable_members(1)->set_name("Rob");
  app.hear(app.room.room());
  hear_said("Rob", "boo");
  EXPECT_TRUE(app.scene().chat.empty());
}

TEST_F(Party, TheReplayListFiltersToYourOwn) {
  app.start_at_title();
  app.choose("Replays");
  app.choose("Show", Key::Right);
  EXPECT_TRUE(app.sent.back().list_replays().own());
}

TEST_F(Party, ASecondPlayerHasASeatAndKeysOfTheirOwn) {
  app.start_in_game();
  Session* const first = app.session;
  app->press(Key::Back);
  app.choose("Add a second player");
  app->press(Key::Accept);
  Session* const second = app.session;
  EXPECT_EQ(second->identity().name, "Ada P2");
  app.welcome();
  app.seat_in_room(1);
  app->press_second(Key::Up);
  app->press(Key::Down);
  EXPECT_EQ(second->pending_turns().at(0).direction, Direction::Up);
  EXPECT_EQ(first->pending_turns().at(0).direction, Direction::Down);
  app.session = first;
  app.hear(app.room.delta(Death{.seat = 0, .cause = Cause::Self}));
  EXPECT_EQ(app.scene().second, 1);
  EXPECT_FALSE(app.scene().banner);
  app.close();
  EXPECT_EQ(app.count(pb::ClientMessage::kLeave), 2);
}

}  // namespace
}  // namespace snakepit::client
