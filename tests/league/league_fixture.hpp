// Leagues over a real store and real workers, with a thread and a clock that the test drives.
#pragma once

#include <gmock/gmock.h>

#include <csignal>

#include "server/league/leagues.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/support/postgres.hpp"
#include "tests/support/process.hpp"

namespace snakepit::server {

// These two need no thought, so their games are quick. The first soon hits a wall, and the second never does.
inline const std::string kStraight = "function move() end";
inline const std::string kCircler = R"(
local right_of = {up = "right", right = "down", down = "left", left = "up"}
function move(board) print("secret") return right_of[board.you.heading] end)";

class SteppedExecutor final : public Executor {
 public:
  void post(Task task) override { posted_.push_back(std::move(task)); }
  Time now() const override { return now_; }
  std::unique_ptr<Timer> make_timer() override { return std::make_unique<OnlyTimer>(*this); }

  void run(Duration passed) {
    now_ += passed;
    if (timer_ && due_ <= now_) std::exchange(timer_, {})();
    while (!posted_.empty()) {
      for (const Task& task : std::exchange(posted_, {})) task();
    }
  }

 private:
  struct OnlyTimer final : Timer {
    explicit OnlyTimer(SteppedExecutor& owner) : executor(owner) {}
    void set(Time time, Task task) override {
      executor.due_ = time;
      executor.timer_ = std::move(task);
    }
    SteppedExecutor& executor;
  };

  std::vector<Task> posted_;
  Time now_ = Time() + Seconds(1000);
  Time due_;
  Task timer_;
};

struct SteppedPool final : JobPool {
  void submit(Job job) override { jobs.push_back(std::move(job)); }
  int workers() const override { return 1; }
  std::size_t waiting() const override { return jobs.size(); }
  std::string problem() const override { return off; }

  void play(bool league_games_too) {
    for (Job& job : std::exchange(jobs, {})) {
      if (job.priority == JobPriority::League && !league_games_too) {
        jobs.push_back(std::move(job));
        continue;
      }
      try {
        if (!job.cancelled.stop_requested()) job.play(runner, {});
      } catch (const std::invalid_argument& error) {
        job.fail(error.what());
      }
    }
  }

  std::vector<Job> jobs;
  std::string off;
  worker::Runner runner{{built("test-worker")}};
};

inline std::string text_of_map(const std::string& name) {
  if (name != "yard") throw std::invalid_argument("There is no such map.");
  return ".........\n.........\n....#....\n.........\n.........\n";
}

struct LeagueNode {
  LeagueNode(std::unique_ptr<Store> opened, bool alone, std::uint64_t seed)
      : store(std::move(opened)),
        leagues({executor, {{*store}, {*store}}, pool, admission, nullptr, text_of_map, alone}, seed) {}

  std::unique_ptr<Store> store;
  SteppedExecutor executor;
  SteppedPool pool;
  Policy policy;
  Rejections rejections;
  Admission admission{policy, rejections};
  Leagues leagues;
};

struct LeagueTest : testing::TestWithParam<std::string> {
  void SetUp() override {
    std::signal(SIGPIPE, SIG_IGN);
    if (GetParam() == "Postgres") {
      SKIP_WITHOUT_POSTGRES();
      postgres.emplace();
    }
    pass({});
    restart();
    const auto enrol = [](PlayerTable& players) {
      for (const char* name : {"ann", "bob", "cat", "teacher"})
        players.add({player_id_from(name), name}, false);
    };
    node->store->with_players(enrol, Flush::WithNextCommit);
  }

  std::unique_ptr<LeagueNode> start_node() {
    std::unique_ptr<Store> store =
        postgres ? open_postgres_store({postgres->url()})
                 : open_sqlite_store({folder.path(), Durability::Process, {}, [this] { return now; }});
    return std::make_unique<LeagueNode>(std::move(store), !postgres, ++nodes_started);
  }

  // As after a crash.
  void restart() {
    node.reset();
    node = start_node();
  }

  void pass(Duration time) {
    now += time;
    if (postgres) postgres->set_clock(now.time_since_epoch());
    if (node) node->executor.run(time);
  }

  // An Error comes back as `refused`.
  pb::LeagueReply ask(const std::string& name, const pb::LeagueRequest& request) {
    pb::ServerMessage answer;
    node->leagues.ask(request.SerializeAsString(),
                      {{name.empty() ? 0 : player_id_from(name), name}, {"192.0.2.1"}},
                      [&answer](pb::ServerMessage message) { answer = std::move(message); });
    node->executor.run({});
    node->pool.play(false);
    node->executor.run({});
    refused = answer.error().message();
    pb::LeagueReply reply;
    parse(answer.league(), reply);
    return reply;
  }

  pb::Submitted submit(const std::string& name, const std::string& source, const std::string& league) {
    pb::LeagueRequest request;
    request.mutable_submit()->set_source(source);
    request.mutable_submit()->set_league(league);
    return ask(name, request).submitted();
  }

  pb::League page(const std::string& league, const std::string& name = "") {
    pb::LeagueRequest request;
    request.mutable_get_league()->set_league(league);
    return ask(name, request).league();
  }

  pb::BotPage bot(const std::string& author, const std::string& name) {
    pb::LeagueRequest request;
    request.mutable_get_bot()->set_league(code);
    request.mutable_get_bot()->set_player(player_id_from(author));
    return ask(name, request).bot();
  }

  pb::League change(const std::string& name, const std::function<void(pb::ChangeLeague&)>& fill) {
    pb::LeagueRequest request;
    request.mutable_change_league()->set_league(code);
    fill(*request.mutable_change_league());
    return ask(name, request).league();
  }

  // The teacher's, without the built-in bots, whose games are long.
  void make_league(std::uint32_t seats = 2) {
    pb::LeagueRequest request;
    request.mutable_new_league()->set_name("Year 9");
    request.mutable_new_league()->mutable_settings()->set_seats(seats);
    code = ask("teacher", request).league().code();
    ASSERT_EQ(refused, "");
    for (PlayerId player = 1; is_built_in(player); ++player)
      change("teacher", [player](auto& request_part) { request_part.set_remove_bot(player); });
  }

  void end_round_now() {
    change("teacher", [](auto& request) { request.set_deadline_unix(1); });
  }

  // Steps until the league has that.
  pb::League play_until(const std::function<bool(const pb::League&)>& reached) {
    for (int step = 0; step < 500; ++step) {
      pass(Seconds(1));
      node->pool.play(true);
      if (pb::League league = page(code); reached(league)) return league;
    }
    ADD_FAILURE() << "the league never got there";
    return {};
  }

  static std::uint32_t games_of(const pb::League& league, const std::string& name) {
    for (const pb::BotStanding& standing : league.standings()) {
      if (standing.name() == name) return standing.tally().games();
    }
    return 0;
  }

  void play_a_few_games() {
    make_league();
    submit("ann", kStraight, code);
    submit("bob", kCircler, code);
    play_until([](const pb::League& league) { return games_of(league, "ann") >= 10; });
  }

  Scratch folder;
  std::optional<TestDatabase> postgres;
  WallClock::time_point now{std::chrono::days(20'000)};
  std::uint64_t nodes_started = 0;
  std::unique_ptr<LeagueNode> node;
  std::string refused;
  std::string code;
};

#define ON_BOTH_STORES(Suite)                                                    \
  INSTANTIATE_TEST_SUITE_P(Stores, Suite, testing::Values("Sqlite", "Postgres"), \
                           [](const auto& store) { return store.param; })

}  // namespace snakepit::server
