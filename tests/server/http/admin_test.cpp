#include <gmock/gmock.h>

#include "server/http/admin_auth.hpp"
#include "server/http/bounded_calls.hpp"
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

struct HttpAdminAuth : testing::Test {
  int status(const std::string& authorization, const std::string& ip = "192.0.2.1") {
    return status_of([&] { lock.check({.headers = {{"authorization", authorization}}, .ip = ip}, now); });
  }

  AdminAuth lock{"sesame"};
  Time now = Time() + Seconds(1);
};

TEST_F(HttpAdminAuth, TakesOnlyTheWholeToken) {
  EXPECT_EQ(status("Bearer sesame"), 200);
  EXPECT_EQ(status("bearer  sesame"), 200);
  for (const char* wrong :
       {"", "sesame", "Basic sesame", "Bearer ", "Bearer sesam", "Bearer sesame2", "Bearer SESAME"})
    EXPECT_EQ(status(wrong), 401) << wrong;
}

TEST_F(HttpAdminAuth, WithNoTokenLetsNobodyIn) {
  AdminAuth none("");
  for (const char* given : {"", "Bearer ", "Bearer x"})
    EXPECT_EQ(status_of([&] { none.check({.headers = {{"authorization", given}}}, now); }), 403) << given;
}

Request bearing(const std::string& secret) { return {.headers = {{"authorization", "Bearer " + secret}}}; }

TEST_F(HttpAdminAuth, ALinkStartsOneSessionAndIsNoTokenItself) {
  AdminAuth none("");
  const Request link = bearing(none.new_link_code(now));
  EXPECT_EQ(status_of([&] { none.check(link, now); }), 403);
  const Request session = bearing(none.start_session(link, now));
  EXPECT_NO_THROW(none.check(session, now));
  EXPECT_THROW(none.start_session(link, now), Failure);
}

TEST_F(HttpAdminAuth, LinksAndSessionsExpire) {
  const Request session = bearing(lock.start_session(bearing("sesame"), now));
  EXPECT_THROW(lock.start_session(session, now), Failure);
  EXPECT_THROW(lock.start_session(bearing(lock.new_link_code(now)), now + AdminAuth::kLinkLifetime), Failure);
  EXPECT_THROW(lock.check(session, now + AdminAuth::kSessionLifetime), Failure);
}

TEST_F(HttpAdminAuth, RefusesATokenThatNoHeaderCouldCarry) {
  for (const char* token : {"a%41", " a", "a ", "a\nb"})
    EXPECT_THROW(AdminAuth{token}, std::invalid_argument) << token;
}

TEST_F(HttpAdminAuth, SlowsTheGuesserAndNobodyElse) {
  for (int i = 0; i < AdminAuth::kFreeTries; ++i)
    EXPECT_EQ(status("Bearer guess", "2001:db8::" + std::to_string(i)), 401);
  EXPECT_EQ(status("Bearer guess", "2001:db8::99"), 429);
  EXPECT_EQ(status("Bearer sesame", "2001:db8::99"), 429);
  EXPECT_EQ(status("Bearer sesame"), 200);

  now += AdminAuth::kPause;
  EXPECT_EQ(status("Bearer sesame", "2001:db8::1"), 200);
  EXPECT_EQ(status("Bearer guess", "2001:db8::1"), 401);
  EXPECT_EQ(status("Bearer guess", "2001:db8::1"), 429);
}

TEST_F(HttpAdminAuth, GivesNoMoreTriesForMoreAddressesThanItRemembers) {
  std::size_t judged = 0;
  for (std::size_t i = 0; i < AdminAuth::kMaxAddresses + 50; ++i)
    judged += status("Bearer guess", "2001:db8:" + std::to_string(i) + "::1") == 401 ? 1 : 0;
  EXPECT_EQ(judged, AdminAuth::kMaxAddresses + AdminAuth::kFreeTries);
  now += AdminAuth::kFreeTries * AdminAuth::kPause;
  EXPECT_EQ(status("Bearer sesame"), 200);
}

// Runs tasks and timers only when it is told to.
class ManualExecutor final : public Executor {
 public:
  void post(Task task) override { posted_.push_back(std::move(task)); }
  Time now() const override { return {}; }
  std::unique_ptr<Timer> make_timer() override {
    auto timer = std::make_unique<ManualTimer>();
    timers_.push_back(timer->task);
    return timer;
  }

  void run_posted() {
    for (const Task& task : std::exchange(posted_, {})) task();
  }
  void fire_timers() {
    for (const std::weak_ptr<Task>& timer : std::exchange(timers_, {})) {
      if (const auto task = timer.lock()) (*task)();
    }
  }

 private:
  struct ManualTimer final : Timer {
    void set(Time, Task due) override { *task = std::move(due); }
    std::shared_ptr<Task> task = std::make_shared<Task>();
  };

  std::vector<Task> posted_;
  std::vector<std::weak_ptr<Task>> timers_;
};

TEST(HttpBoundedCalls, OneThatTimedOutHoldsItsPlaceUntilItIsAnswered) {
  ManualExecutor clock;
  BoundedCalls calls(clock, 2, Millis(1));
  const auto status_of_call = [&](const std::function<void(const BoundedCalls::Finish&)>& other_thread) {
    int status = 0;
    const int started =
        status_of([&] { other_thread(calls.start([&](const Reply& reply) { status = reply.status; })); });
    clock.run_posted();
    clock.fire_timers();
    return started == 200 ? status : started;
  };
  std::vector<BoundedCalls::Finish> stuck;
  const auto keep = [&](const BoundedCalls::Finish& finish) { stuck.push_back(finish); };
  EXPECT_EQ(status_of_call(keep), 504);
  EXPECT_EQ(status_of_call(keep), 504);
  EXPECT_EQ(status_of_call(keep), 503);
  ASSERT_EQ(stuck.size(), 2U);

  stuck.back()([] { return Reply{1}; });
  stuck.pop_back();
  clock.run_posted();
  EXPECT_EQ(status_of_call([](const auto& finish) { finish([] { return Reply{7}; }); }), 7);
  EXPECT_EQ(status_of_call([](const auto&) {}), 503);
}

TEST(AdminCommands, NameAKeyThatTheyDoNotTake) {
  EXPECT_THAT([] { read_command("remove-score", R"({"player": "a", "mode": "duel", "bot": true})"); },
              testing::ThrowsMessage<Failure>(testing::HasSubstr("There is no key 'bot'.")));
}

TEST(AdminCommands, AreReadFromTheirBodies) {
  using saved::AdminCommand;
  const auto kind = [](const char* verb, const char* body) { return read_command(verb, body).kind(); };
  EXPECT_EQ(kind("kick", R"({"player": "a"})"), AdminCommand::KIND_KICK);
  EXPECT_EQ(kind("ban", "\xEF\xBB\xBF{\"player\": \"a\"}\r\n"), AdminCommand::KIND_BAN);
  EXPECT_EQ(kind("ban", R"({"address": "a"})"), AdminCommand::KIND_BAN_ADDRESS);
  EXPECT_EQ(kind("unban", R"({"player": "a"})"), AdminCommand::KIND_UNBAN);
  EXPECT_EQ(kind("unban", R"({"address": "a"})"), AdminCommand::KIND_UNBAN_ADDRESS);
  EXPECT_EQ(kind("close-room", R"({"room": "a"})"), AdminCommand::KIND_CLOSE_ROOM);
  EXPECT_EQ(kind("release-name", R"({"player": "a"})"), AdminCommand::KIND_RELEASE_NAME);

  const AdminCommand order =
      read_command("remove-score", R"({"player": "Zo\u00eb", "mode": "Duel", "bots": true})");
  EXPECT_EQ(order.kind(), AdminCommand::KIND_REMOVE_SCORE);
  EXPECT_EQ(order.subject(), "Zoë");
  EXPECT_EQ(order.mode(), "duel");
  EXPECT_TRUE(order.bots());
}

TEST(AdminCommands, AreRefusedIfAnyPartIsInDoubt) {
  for (const char* body : {"", "a", "[]", "{}", R"({"player": 1})", R"({"player": ""})", R"({"room": "a"})",
                           R"({"player": "a", "address": "b"})", R"({"player": "a", "mode": "duel"})",
                           "{\"player\": \"\xFF\"}"}) {
    EXPECT_THAT(
        [&] { read_command("ban", body); },
        testing::ThrowsMessage<Failure>(testing::HasSubstr(R"({"player": "..."} or {"address": "..."})")))
        << body;
  }
  for (const char* body : {R"({"player": "a"})", R"({"player": "a", "mode": "duel", "bot": true})",
                           R"({"player": "a", "mode": "duel", "bots": "true"})"})
    EXPECT_EQ(status_of([&] { read_command("remove-score", body); }), 400) << body;
}

}  // namespace
}  // namespace snakepit::server::http
