#include <gmock/gmock.h>

#include "tests/client/ui/test_app.hpp"

namespace snakepit::client {
namespace {

using testing::HasSubstr;

std::string header_for(const std::string& ssh_connection) {
  std::string header;
  const Dial dial = [&](const Destination& server, Session&) {
    header = server.proxy_header;
    return nullptr;
  };
  const App app({}, kiosk_options(dial, "", ssh_connection));
  return header;
}

TEST(Kiosk, PassesOnTheVisitorsAddress) {
  EXPECT_EQ(header_for("192.0.2.7 5000 192.0.2.1 2222"), "PROXY TCP4 192.0.2.7 192.0.2.1 5000 2222\r\n");
  EXPECT_EQ(header_for("fe80::7%eth0 5000 fe80::1%eth0 2222"), "PROXY TCP6 fe80::7 fe80::1 5000 2222\r\n");
  EXPECT_EQ(header_for(""), "");
  EXPECT_THROW(header_for("192.0.2.7 5000"), std::runtime_error);
}

TEST(Kiosk, OffersNoOtherServerEvenWhenItsOwnFails) {
  TestApp app;
  app.start({.kiosk = KioskLimits{}});
  app.welcome();
  for (const Row& row : app->menu().rows) EXPECT_NE(row.cells.front(), "Server");
  app.refuse(pb::ERROR_CODE_WRONG_PASSWORD, "It takes a password.");
  ASSERT_EQ(app->screen(), Screen::PasswordEntry);
  app->press(Key::Back);
  EXPECT_TRUE(app->exit());

  app.start({.kiosk = KioskLimits{}});
  app.refuse(pb::ERROR_CODE_BANNED, "Banned.");
  app->press(Key::Erase);
  app->press(Key::Accept);
  EXPECT_EQ(app->session(), nullptr);
  EXPECT_EQ(app.exit().line, "Banned.");
}

TEST(Kiosk, WarnsAndQuitsWhenIdleOrOutOfTime) {
  for (const bool types : {false, true}) {
    TestApp app;
    app.start({.kiosk = KioskLimits{Seconds(100), Seconds(300)}});
    app.welcome();
    int seconds = 0;
    for (std::string warning; !app->exit() && seconds < 1000; seconds += 10) {
      if (types) app.type("x");
      warning = app->notice();
      app.pass(Seconds(10));
      EXPECT_TRUE(!app->exit() || warning.starts_with("This session ends in 10 s")) << warning;
    }
    EXPECT_EQ(seconds, types ? 300 : 100);
    EXPECT_THAT(app.exit().line, HasSubstr(types ? "time is up" : "No key"));
  }
}

}  // namespace
}  // namespace snakepit::client
