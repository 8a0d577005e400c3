// How an App gets in: passwords, private rooms, and what it remembers of TLS.
#include <gtest/gtest.h>

#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

TEST(Credentials, AsksForTheServersPasswordAndGoesOnToTheRoom) {
  TestApp app;
  app.start({.room = "den"});
  app.refuse(pb::ERROR_CODE_WRONG_PASSWORD, "It takes a password.");
  ASSERT_EQ(app->screen(), Screen::PasswordEntry);
  app.type("q q");
  app->type("é");
  EXPECT_EQ(app.selected().back(), "****");
  app.sent.clear();
  app->press(Key::Accept);
  EXPECT_EQ(app.sent.at(0).hello().password(), "q qé");
  app.welcome();
  EXPECT_EQ(app.sent.back().join().room(), "den");
}

TEST(Credentials, KeepsOneServersPasswordFromAnother) {
  TestApp app;
  app.start({.access = {.password = "sesame"}});
  app.welcome();
  app.choose("Server");
  app->press(Key::Erase);
  app.sent.clear();
  app->press(Key::Accept);
  EXPECT_EQ(app.dialled.port, 777);
  EXPECT_EQ(app.sent.at(0).hello().password(), "");
}

TEST(Credentials, KeepsARoomsPasswordAndCodeFromAnotherServer) {
  for (const Launch& launch :
       {Launch{.room = "den", .access = {.room_password = "sesame"}}, Launch{.room = "K7MQ-4XPA"}}) {
    TestApp app;
    app.exit_on_failure = false;
    app.start(launch);
    app.refuse(pb::ERROR_CODE_BANNED, "You are banned.");
    app->press(Key::Erase);
    app->press(Key::Accept);
    ASSERT_EQ(app.dialled.port, 777);
    app.welcome();
    EXPECT_EQ(app.count(pb::ClientMessage::kJoin), 0) << launch.room;
  }
}

TEST(Credentials, AsksForARoomsPasswordUntilItIsRight) {
  TestApp app;
  app.start({.room = "den", .watch = true});
  app.welcome();
  for (const char* guess : {"one", "two"}) {
    app.refuse(pb::ERROR_CODE_WRONG_PASSWORD, "Not that.", true);
    ASSERT_EQ(app.selected(), (std::vector<std::string>{"Password", ""}));
    app.type(guess);
    app->press(Key::Accept);
  }
  const pb::Join join = app.sent.back().join();
  EXPECT_EQ(std::tuple(join.room(), join.password(), join.watch()), std::tuple("den", "two", true));
  app.seat_in_room();
  EXPECT_EQ(app->screen(), Screen::Game);
}

TEST(Credentials, TheFormMakesAPrivateRoom) {
  TestApp app;
  app.start_at_title();
  app.choose("Make a room");
  app->press(Key::Down);
  app.type("hush");
  app->press(Key::Accept);
  EXPECT_EQ(app.sent.back().join().password(), "hush");
}

TEST(Credentials, RemembersTlsForEachServerUntilToldOtherwise) {
  TestApp app;
  const auto encrypts = [&](const Launch& launch) {
    app.start(launch);
    app.welcome();
    return app.encrypted;
  };
  EXPECT_TRUE(encrypts({.server = ServerUrl{Address{"pit.example", 1}}, .access = {.tls = true}}));
  EXPECT_TRUE(encrypts({}));
  EXPECT_FALSE(encrypts({.server = ServerUrl{Address{"other.example", 1}}}));
  EXPECT_TRUE(encrypts({.server = ServerUrl{Address{"PIT.example", 1}}}));
  EXPECT_FALSE(encrypts({.access = {.tls = false}}));
  EXPECT_FALSE(encrypts({}));
}

TEST(Credentials, AMissingAuthorityIsNoReasonToGoWithout) {
  TestApp app;
  Profile(app.folder.path()).set("tls 127.0.0.1:7777", app.folder / "gone.pem");
  EXPECT_THROW(app.start(), std::invalid_argument);
  EXPECT_TRUE(app.sent.empty());
}

TEST(Credentials, TheTlsFlagReplacesARememberedAuthorityWithTheSystems) {
  TestApp app;
  Profile(app.folder.path()).set("tls 127.0.0.1:7777", app.folder / "gone.pem");
  app.start({.access = {.tls = true}});
  app.welcome();
  EXPECT_TRUE(app.encrypted);
  EXPECT_EQ(Profile(app.folder.path()).get("tls 127.0.0.1:7777"), "on");
}

TEST(Credentials, AStallAndABanAreShown) {
  TestApp app;
  app.start_in_game();
  pb::ServerMessage message;
  message.mutable_stall()->set_stalled(true);
  app.hear(message);
  EXPECT_EQ(app.banner().kind, Banner::Kind::Stalled);
  message.mutable_stall()->set_stalled(false);
  app.hear(message);
  EXPECT_FALSE(app.scene().banner);
  app.refuse(pb::ERROR_CODE_BANNED, "You are banned.");
  EXPECT_EQ(app.exit().line, "You are banned.");
}

TEST(Credentials, NoProfileMakesItSendTheSecret) {
  TestApp app;
  app.folder.write("profile.toml", "name = 'Ada'\n'secret 127.0.0.1:7777' = 'shared'\n");
  app.start();
  app.refuse(pb::ERROR_CODE_MALFORMED, "A name needs a secret.");
  EXPECT_EQ(app.exit().line, "A name needs a secret.");
  const std::string secret = Profile(app.folder.path()).secret();
  for (const pb::ClientMessage& message : app.sent) EXPECT_EQ(frame(message).find(secret), std::string::npos);
}

TEST(Credentials, AProfileThatChoseASeparateSecretTriesItForATakenName) {
  TestApp app;
  app.folder.write("profile.toml", "name = 'Ada'\n'secret 127.0.0.1:7777' = 'Separate'\n");
  app.start();
  app.refuse(pb::ERROR_CODE_NAME_TAKEN, "Taken.");
  ASSERT_EQ(app->screen(), Screen::Connecting);
  app.open();
  EXPECT_NE(app.sent.back().hello().public_key(), app.sent.front().hello().public_key());
}

TEST(Credentials, ALinkSavedUnderItsOwnKeyBecomesTheServer) {
  TestApp app;
  app.folder.write("profile.toml",
                   "server = 'pit.example:80'\n'link pit.example:80' = 'http://pit.example/snake/'\n");
  app.start_at_title();
  EXPECT_EQ(Profile(app.folder.path()).get("server"), "http://pit.example/snake/");
}

TEST(Credentials, AnAddressReplacesALinkSavedUnderItsOwnKey) {
  TestApp app;
  app.folder.write("profile.toml", "'link pit.example:80' = 'http://pit.example/snake/'\n");
  app.start({.server = ServerUrl{Address{"pit.example", 80}}});
  app.welcome();
  app.start_at_title();
  EXPECT_EQ(Profile(app.folder.path()).get("server"), "pit.example:80");
}

}  // namespace
}  // namespace snakepit::client
