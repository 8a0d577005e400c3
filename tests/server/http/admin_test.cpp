#include <gmock/gmock.h>

#include "server/http/admin_lock.hpp"
#include "server/http/errands.hpp"
#include "server/http/json.hpp"

namespace snakepit::server::http {
namespace {

int status_of(const std::function<void()>& action) {
  try {
    action();
    return 200;
  } catch (const Failure& failure) {
    return failure.status;
  }
}

struct HttpAdminLock : testing::Test {
  int status(const std::string& authorization, const std::string& ip = "192.0.2.1") {
    return status_of([&] { lock.check({.authorization = authorization, .ip = ip}, now); });
  }

  AdminLock lock{"sesame"};
  Time now = Time() + Seconds(1);
};

TEST_F(HttpAdminLock, TakesOnlyTheWholeToken) {
  EXPECT_EQ(status("Bearer sesame"), 200);
  EXPECT_EQ(status("bearer  sesame"), 200);
  for (const char* wrong :
       {"", "sesame", "Basic sesame", "Bearer ", "Bearer sesam", "Bearer sesame2", "Bearer SESAME"})
    EXPECT_EQ(status(wrong), 401) << wrong;
}

TEST_F(HttpAdminLock, WithNoTokenLetsNobodyIn) {
  AdminLock none("");
  for (const char* given : {"", "Bearer ", "Bearer x"})
    EXPECT_EQ(status_of([&] { none.check({.authorization = given}, now); }), 403) << given;
}

TEST_F(HttpAdminLock, RefusesATokenThatNoHeaderCouldCarry) {
  for (const char* token : {"a%41", " a", "a ", "a\nb"})
    EXPECT_THROW(AdminLock{token}, std::invalid_argument) << token;
}

TEST_F(HttpAdminLock, SlowsTheGuesserAndNobodyElse) {
  for (int i = 0; i < AdminLock::kFreeTries; ++i)
    EXPECT_EQ(status("Bearer guess", "2001:db8::" + std::to_string(i)), 401);
  EXPECT_EQ(status("Bearer guess", "2001:db8::99"), 429);
  EXPECT_EQ(status("Bearer sesame", "2001:db8::99"), 429);
  EXPECT_EQ(status("Bearer sesame"), 200);

  now += AdminLock::kPause;
  EXPECT_EQ(status("Bearer sesame", "2001:db8::1"), 200);
  EXPECT_EQ(status("Bearer guess", "2001:db8::1"), 401);
  EXPECT_EQ(status("Bearer guess", "2001:db8::1"), 429);
}

TEST_F(HttpAdminLock, GivesNoMoreTriesForMoreAddressesThanItRemembers) {
  std::size_t judged = 0;
  for (std::size_t i = 0; i < AdminLock::kMaxAddresses + 50; ++i)
    judged += status("Bearer guess", "2001:db8:" + std::to_string(i) + "::1") == 401 ? 1 : 0;
  EXPECT_EQ(judged, AdminLock::kMaxAddresses + AdminLock::kFreeTries);
  now += AdminLock::kFreeTries * AdminLock::kPause;
  EXPECT_EQ(status("Bearer sesame"), 200);
}

TEST(HttpErrands, OneThatTimedOutHoldsItsPlaceUntilItIsAnswered) {
  Errands errands(2, Millis(1));
  std::vector<std::function<void(int)>> stuck;
  const auto ask_the_stuck = [&] { errands.run<int>([&](const auto& back) { stuck.emplace_back(back); }); };
  EXPECT_EQ(status_of(ask_the_stuck), 504);
  EXPECT_EQ(status_of(ask_the_stuck), 504);
  EXPECT_EQ(status_of(ask_the_stuck), 503);
  ASSERT_EQ(stuck.size(), 2U);

  stuck.back()(1);
  stuck.pop_back();
  EXPECT_EQ(errands.run<int>([](const auto& back) { back(7); }), 7);
  EXPECT_EQ(status_of([&] { errands.run<int>([](const auto&) {}); }), 503);
}

TEST(HttpOrders, AreReadFromTheirBodies) {
  using saved::Order;
  const auto kind = [](const char* verb, const char* body) { return read_order(verb, body).kind(); };
  EXPECT_EQ(kind("kick", R"({"player": "a"})"), Order::KIND_KICK);
  EXPECT_EQ(kind("ban", "\xEF\xBB\xBF{\"player\": \"a\"}\r\n"), Order::KIND_BAN);
  EXPECT_EQ(kind("ban", R"({"address": "a"})"), Order::KIND_BAN_ADDRESS);
  EXPECT_EQ(kind("unban", R"({"player": "a"})"), Order::KIND_UNBAN);
  EXPECT_EQ(kind("unban", R"({"address": "a"})"), Order::KIND_UNBAN_ADDRESS);
  EXPECT_EQ(kind("close-room", R"({"room": "a"})"), Order::KIND_CLOSE_ROOM);
  EXPECT_EQ(kind("release-name", R"({"player": "a"})"), Order::KIND_RELEASE_NAME);

  const Order order = read_order("remove-score", R"({"player": "Zo\u00eb", "mode": "Duel", "bots": true})");
  EXPECT_EQ(order.kind(), Order::KIND_REMOVE_SCORE);
  EXPECT_EQ(order.subject(), "Zoë");
  EXPECT_EQ(order.mode(), "duel");
  EXPECT_TRUE(order.bots());
}

TEST(HttpOrders, AreRefusedIfAnyPartIsInDoubt) {
  for (const char* body : {"", "a", "[]", "{}", R"({"player": 1})", R"({"player": ""})", R"({"room": "a"})",
                           R"({"player": "a", "address": "b"})", R"({"player": "a", "mode": "duel"})",
                           "{\"player\": \"\xFF\"}"}) {
    EXPECT_THAT(
        [&] { read_order("ban", body); },
        testing::ThrowsMessage<Failure>(testing::HasSubstr(R"({"player": "..."} or {"address": "..."})")))
        << body;
  }
  for (const char* body : {R"({"player": "a"})", R"({"player": "a", "mode": "duel", "bot": true})",
                           R"({"player": "a", "mode": "duel", "bots": "true"})"})
    EXPECT_EQ(status_of([&] { read_order("remove-score", body); }), 400) << body;
}

}  // namespace
}  // namespace snakepit::server::http
