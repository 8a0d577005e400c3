// Rooms that last: their codes, their owner's choices, and what an App asks before results are lost.
#include <gmock/gmock.h>

#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

class LastingRoom : public testing::Test {
 protected:
  LastingRoom() {
    app.room.state.set_host("Ada");
    app.room.state.set_lasts(true);
    app.room.state.set_activity(pb::ACTIVITY_WAITING);
  }

  pb::Join join() const { return app.last(pb::ClientMessage::kJoin).join(); }

  // In the lobby after that game of a cup of two.
  void start_after_cup_game(std::uint32_t game) {
    pb::ServerMessage message;
    pb::Results& results = *message.mutable_results();
    for (const char* mode : {"wrap", "duel"}) {
      app.room.state.mutable_settings()->add_cup(mode);
      results.add_cup_modes(mode);
    }
    app.room.state.set_cup_game(game % 2 + 1);
    results.set_cup_game(game);
    results.set_cup_games(2);
    pb::CupStanding& leader = *results.add_cup_standings();
    leader.set_name("Bob");
    leader.set_place(1);
    leader.set_points(2);
    app.start_in_game();
    app.hear(message);
  }

  void reconnect() {
    app.session->closed("Lost.");
    app.open();
    app.welcome();
  }

  void list_own_room() {
    app.start_at_title();
    pb::ServerMessage message;
    message.mutable_rooms()->add_rooms()->set_name("other");
    pb::RoomSummary& own = *message.mutable_rooms()->add_rooms();
    own.set_name("den");
    own.set_owned(true);
    app.hear(message);
  }

  TestApp app;
};

TEST_F(LastingRoom, TheLobbyAndTheInvitationShowTheLatestCode) {
  app.start_in_game();
  EXPECT_EQ(app.scene().code, "K7MQ-4XPA");
  pb::ServerMessage message;
  message.mutable_invite()->set_code("2222-3333");
  app.hear(message);
  app->press(Key::Back);
  app.choose("Invite friends");
  EXPECT_EQ(app->menu().code, "Room code 2222-3333");
}

TEST_F(LastingRoom, AMistypedCodeAsksBeforeItMakesARoom) {
  app.start({.room = "k7mq-4xpb"});
  app.welcome();
  EXPECT_EQ(join().code(), "K7MQ-4XPB");
  app.refuse(pb::ERROR_CODE_WRONG_CODE, "Wrong.", true);
  EXPECT_TRUE(join().existing_only());
  app.refuse(pb::ERROR_CODE_NO_SUCH_ROOM, "None.", true);
  EXPECT_EQ(app->screen(), Screen::Question);
}

TEST_F(LastingRoom, AWordThatCouldBeACodeIsStillARoomsName) {
  app.start({.room = "backyard"});
  app.welcome();
  app.refuse(pb::ERROR_CODE_WRONG_CODE, "Wrong.", true);
  EXPECT_EQ(join().room(), "backyard");
  EXPECT_EQ(join().code(), "");
  EXPECT_FALSE(join().existing_only());
  EXPECT_EQ(app->notice(), "");
}

TEST_F(LastingRoom, ARejoinDoesNotMakeItAgain) {
  app.start_in_game();
  reconnect();
  EXPECT_TRUE(join().existing_only());
}

TEST_F(LastingRoom, ASeatIsTakenOverOnlyWhenAskedAndOnlyOnce) {
  app.start({.room = "den"});
  app.welcome();
  EXPECT_FALSE(join().take_over());
  app.refuse(pb::ERROR_CODE_SEAT_IN_USE, "In use.", true);
  app.choose("Play here");
  EXPECT_TRUE(join().take_over());
  app.seat_in_room();
  EXPECT_EQ(app->screen(), Screen::Game);
  reconnect();
  EXPECT_FALSE(join().take_over());
}

TEST_F(LastingRoom, YourRoomsComeFirst) {
  list_own_room();
  const std::vector<std::string> labels = app.labels();
  EXPECT_THAT(std::vector<std::string>(labels.end() - 4, labels.end()),
              testing::ElementsAre("Your rooms", "den", "Room", "other"));
}

TEST_F(LastingRoom, OneOfYourRoomsIsClosedFromTheTitleAfterAQuestion) {
  list_own_room();
  app.choose("den");
  app.choose("Close the room");
  EXPECT_TRUE(join().watch());
  app.seat_in_room();
  EXPECT_EQ(app.count(pb::ClientMessage::kCloseRoom), 0);
  app.choose("Close it");
  EXPECT_EQ(app.count(pb::ClientMessage::kCloseRoom), 1);
}

TEST_F(LastingRoom, AnInterruptedClosingDoesNotCarryOverToTheNextRoom) {
  app.exit_on_failure = false;
  list_own_room();
  app.choose("den");
  app.choose("Close the room");
  app.refuse(pb::ERROR_CODE_BANNED, "You are banned.");
  app->press(Key::Accept);
  app.welcome();
  app.choose("Quick match");
  app.seat_in_room();
  EXPECT_EQ(app->screen(), Screen::Game);
}

TEST_F(LastingRoom, TheMenuOffersOnlyWhatTheServerPermits) {
  const std::vector<std::pair<pb::Action, std::string>> rows{{pb::ACTION_START, "Start now"},
                                                             {pb::ACTION_RESUME, "Play on"},
                                                             {pb::ACTION_END_MATCH, "End the match"},
                                                             {pb::ACTION_CONFIGURE, "Change the game"},
                                                             {pb::ACTION_MODERATE, "Host controls"},
                                                             {pb::ACTION_CLOSE, "Close the room"},
                                                             {pb::ACTION_CHAT, "Chat"}};
  app.room.state.set_activity(pb::ACTIVITY_PAUSED);
  app.start_in_game();
  app->press(Key::Back);
  for (const auto& permitted : rows) {
    app.permit(pb::ROLE_ACTING_HOST, {permitted.first});
    const std::vector<std::string> labels = app.labels();
    for (const auto& [action, label] : rows)
      EXPECT_EQ(std::count(labels.begin(), labels.end(), label), action == permitted.first ? 1 : 0) << label;
  }
}

TEST_F(LastingRoom, OnlyOneWhoMayResumeIsToldHow) {
  app.room.state.set_activity(pb::ACTIVITY_PAUSED);
  app.start_in_game();
  app.permit(pb::ROLE_GUEST, {pb::ACTION_PLAY});
  EXPECT_EQ(app.banner().prompt, "");
  app.permit(pb::ROLE_GUEST, {pb::ACTION_RESUME});
  EXPECT_EQ(app.banner().prompt, "Press p to play on");
}

TEST_F(LastingRoom, TheHostEndsAMatch) {
  app.start_in_game();
  app.permit(pb::ROLE_OWNER, {pb::ACTION_END_MATCH});
  app->press(Key::Back);
  app.choose("End the match");
  app.choose("End the match");
  EXPECT_EQ(app.count(pb::ClientMessage::kEndMatch), 1);
  EXPECT_EQ(app->screen(), Screen::Game);
}

TEST_F(LastingRoom, TheOwnerSeesAndKicksAWatcher) {
  app.start_in_game();
  pb::ServerMessage message;
  pb::Watcher& watcher = *message.mutable_permissions()->add_watchers();
  watcher.set_player(5);
  watcher.set_name("Eve");
  message.mutable_permissions()->set_other_watchers(2);
  app.hear(message);
  EXPECT_THAT(app.scene().facts, testing::Contains("3 watching"));
  app.type("u");
  app.choose("Eve");
  app.choose("Kick");
  EXPECT_EQ(app.last(pb::ClientMessage::kKick).kick().player(), 5);
}

TEST_F(LastingRoom, ASecondPlayerChoosesTheirOwnTeam) {
  app.room.state.mutable_settings()->set_teams(2);
  app.room.state.mutable_members(1)->set_team(2);
  app.start_in_game();
  app->press(Key::Back);
  app.choose("Add a second player");
  app->press(Key::Accept);
  app.welcome();
  app.seat_in_room(1);
  app.permit(pb::ROLE_GUEST, {pb::ACTION_CHOOSE_TEAM});
  app.type("o");
  app.choose("Player", Key::Right);
  app.choose("Team", Key::Right);
  EXPECT_EQ(app.last(pb::ClientMessage::kChooseTeam).choose_team().team(), 1);
}

TEST_F(LastingRoom, TheLobbyNamesTheCupsLeaders) {
  start_after_cup_game(1);
  EXPECT_THAT(app.banner().lines, testing::Contains("After game 1: Bob (2 points)"));
}

TEST_F(LastingRoom, ChangingTheGameAsksBeforeItDiscardsACupAndOffersItsCsv) {
  start_after_cup_game(1);
  app->press(Key::Back);
  app.choose("Change the game");
  app->press(Key::Accept);
  app.choose("Save the results as CSV");
  EXPECT_FALSE(std::filesystem::is_empty(app.folder / "results"));
  EXPECT_EQ(app.count(pb::ClientMessage::kConfigure), 0);
  app.choose("Change the game");
  EXPECT_EQ(app.count(pb::ClientMessage::kConfigure), 1);
}

TEST_F(LastingRoom, TheNextGameOfACupStartsWithNoQuestion) {
  start_after_cup_game(1);
  app.type("g");
  EXPECT_EQ(app.count(pb::ClientMessage::kStart), 1);
}

TEST_F(LastingRoom, StartingOrReadyingForANewCupAsksFirst) {
  start_after_cup_game(2);
  for (const Key key : {Key::Start, Key::Accept}) {
    app->press(key);
    app.choose("Keep them");
  }
  EXPECT_EQ(app.count(pb::ClientMessage::kStart) + app.count(pb::ClientMessage::kReady), 0);
  app->press(Key::Start);
  app.choose("Start a new cup");
  EXPECT_EQ(app.count(pb::ClientMessage::kStart), 1);
}

}  // namespace
}  // namespace snakepit::client
