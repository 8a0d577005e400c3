// Who an App signs in as: stored players, renaming, one-time codes and guests.
#include <gmock/gmock.h>

#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

class Account : public testing::Test {
 protected:
  pb::Hello hello() const { return app.last(pb::ClientMessage::kHello).hello(); }
  pb::Account request() const { return app.last(pb::ClientMessage::kAccount).account(); }

  void hear_identity(std::uint64_t player, const char* name) {
    pb::ServerMessage message;
    message.set_request_id(app.last(pb::ClientMessage::kAccount).request_id());
    message.mutable_identity()->set_player(player);
    message.mutable_identity()->set_name(name);
    app.hear(message);
  }

  void enter_code(const char* code) {
    app.choose("Enter a code", Key::Erase);
    app.type(code);
    app->press(Key::Accept);
  }

  void start_with_a_taken_name() {
    app.start();
    app.refuse(pb::ERROR_CODE_NAME_TAKEN, "Taken.");
  }

  TestApp app;
};

TEST_F(Account, ThePlayerIsRememberedForEachServer) {
  app.start_at_title();
  EXPECT_EQ(hello().player(), 0);
  app.start();
  EXPECT_EQ(hello().player(), 7);
  app.start({.server = ServerUrl{Address{"::1", 9}}});
  EXPECT_EQ(hello().player(), 0);
}

TEST_F(Account, AnotherNameOnTheCommandLineIsAnotherPlayer) {
  app.start_at_title();
  app.start({.name = "ADA"});
  EXPECT_EQ(hello().player(), 7);
  app.start({.name = "Bo"});
  EXPECT_EQ(hello().player(), 0);
  EXPECT_EQ(hello().name(), "Bo");
}

TEST_F(Account, ADamagedPlayerSettingSignsInByName) {
  for (const std::string value : {"", "x", "7", "99999999999999999999999 Bo"}) {
    Profile(app.folder.path()).set("player 127.0.0.1:7777", value);
    app.start();
    EXPECT_EQ(hello().player(), 0) << value;
    EXPECT_EQ(hello().name(), "Ada") << value;
  }
}

TEST_F(Account, TheNameThatTheServerHasIsShownAndSaved) {
  app.start();
  pb::ServerMessage message;
  message.mutable_welcome()->set_player(7);
  message.mutable_welcome()->set_name("Zoë");
  app.hear(message);
  app.choose("Name", Key::Erase);
  EXPECT_EQ(app.selected().back(), "Zoë");
  EXPECT_EQ(Profile(app.folder.path()).get("player 127.0.0.1:7777"), "7 Zoë");
}

TEST_F(Account, ARenameInARoomKeepsTheConnectionAndTheSeat) {
  app.start_in_game();
  app->press(Key::Back);
  app.choose("Name");
  app.type("m");
  app->press(Key::Accept);
  EXPECT_EQ(request().rename(), "Adam");
  hear_identity(7, "Adam");
  EXPECT_EQ(app.count(pb::ClientMessage::kHello), 1);
  EXPECT_EQ(app->screen(), Screen::RoomMenu);
  EXPECT_EQ(Profile(app.folder.path()).get("name"), "Adam");
}

TEST_F(Account, ARefusedRenameCanBeMended) {
  app.start_at_title();
  app.choose("Name");
  app.type("m");
  app->press(Key::Accept);
  app.refuse(pb::ERROR_CODE_NAME_TAKEN, "Taken.");
  EXPECT_EQ(app->notice(), "Taken.");
  EXPECT_THAT(app.selected(), testing::ElementsAre("Name", "Adam"));
  EXPECT_EQ(Profile(app.folder.path()).get("name"), "Ada");
}

TEST_F(Account, ACodeShowsUntilItExpires) {
  app.start_at_title();
  app.choose("Name");
  app.choose("Use on another device");
  EXPECT_TRUE(request().new_code());
  pb::ServerMessage message;
  message.mutable_code()->set_text("K7MQ-4XPA");
  message.mutable_code()->set_seconds(600);
  app.hear(message);
  EXPECT_EQ(app->menu().code, "K7MQ-4XPA");
  app.pass(Seconds(600));
  EXPECT_EQ(app->menu().code, "");
}

TEST_F(Account, ACodeSignsInAgainAsItsPlayer) {
  app.start_at_title();
  app.choose("Name");
  enter_code("k7mq 4xpa");
  EXPECT_EQ(request().redeem(), "k7mq 4xpa");
  hear_identity(9, "Zoë");
  EXPECT_EQ(hello().player(), 9);
  EXPECT_EQ(Profile(app.folder.path()).get("player 127.0.0.1:7777"), "9 Zoë");
}

TEST_F(Account, SomeoneWhoseNameIsTakenEntersACodeUnderAMadeUpName) {
  start_with_a_taken_name();
  enter_code("K7MQ-4XPA");
  EXPECT_TRUE(hello().made_up());
  app.welcome();
  hear_identity(9, "Ada");
  EXPECT_EQ(hello().player(), 9);
  EXPECT_FALSE(hello().made_up());
}

TEST_F(Account, AWrongCodeSaysSoAndSavesNothing) {
  start_with_a_taken_name();
  enter_code("K7MQ-4XPA");
  app.welcome();
  app.refuse(pb::ERROR_CODE_WRONG_CODE, "Wrong.");
  EXPECT_EQ(app->notice(), "Wrong.");
  EXPECT_THAT(app.selected(), testing::ElementsAre("Enter a code", "K7MQ-4XPA"));
  EXPECT_TRUE(Profile(app.folder.path()).entries().empty());
}

TEST_F(Account, AGuestAtTheKeyboardGetsAMadeUpNameThatIsNumberedIfTaken) {
  app.start_in_game();
  app->press(Key::Back);
  app.choose("Add a second player");
  app.type("Samantha Lovelace");
  app->press(Key::Accept);
  EXPECT_EQ(hello().name(), "Samantha Lov (guest)");
  EXPECT_TRUE(hello().made_up());
  EXPECT_EQ(hello().player(), 0);
  app.refuse(pb::ERROR_CODE_NAME_TAKEN, "Taken.");
  EXPECT_EQ(hello().name(), "Samantha L (guest 2)");
}

}  // namespace
}  // namespace snakepit::client
