// One thread of a load test, with its own event loop, its share of the players and its own view of the
// server's clock.
#pragma once

#include <list>
#include <thread>

#include "client/load/player_pool.hpp"
#include "client/net/loop.hpp"

namespace snakepit::client::load {

// How one thread, or several together, stand.
struct LoadStatus {
  bool ready = true;  // It knows the server's clock.
  bool all_joined = true;
  bool refused = false;  // A player was turned away or lost since the counters were last taken.
  int seated = 0;
  int most_seated = 0;  // In this stage.
  std::uint64_t joins = 0;
  Duration round_trip = Duration::max();
  std::string server_version;
  std::string failure;        // Ends the test.
  std::string server_absent;  // Why the server cannot be reached just now.
  std::string last_problem;
  std::string script_error;

  void operator+=(const LoadStatus& other);
};

// Another thread makes all calls, and each waits for this one.
class LoadThread {
 public:
  // Throws as PlayerPool does.
  LoadThread(std::vector<Destination> routes, const Scenario& scenario, Share share, std::string room_prefix);
  ~LoadThread();

  // Moves toward the players that the stage asks for. Only a stage that `is_played` has churn.
  void follow(const Stage& stage, int players_before, Time start, bool is_played);
  LoadStatus status();
  // Once a second, since it also replaces lost connections.
  Counters take_counters();
  // Ticks that are overdue and gaps that are open now, and how many players are gone.
  std::pair<Counters, int> unfinished();

 private:
  struct Probe {
    Probe(Loop& loop, const Destination& server)
        : session(load_session(server)), connection(loop, server, session) {}
    Session session;
    Connection connection;
  };
  struct Plan {
    Stage stage;
    int players_before = 0;
    Time start;
    bool is_played = false;
  };

  template <typename Action>
  auto call(Action action);
  void step(Time last);
  void ping();
  void open_more_probes();

  Loop loop_;
  TestContext context_;
  PlayerPool pool_;
  // Joins no room, so that its pongs never queue behind snapshots.
  Probe probe_;
  NodeClock probe_clock_;
  std::list<Probe> more_probes_;
  int pongs_ = 0;
  Time last_ping_;
  Duration round_trip_ = Duration::max();
  std::optional<Plan> plan_;
  int most_seated_ = 0;
  Time counted_from_ = Clock::now();
  Duration cpu_counted_{};
  std::string failure_;
  std::thread thread_;
};

}  // namespace snakepit::client::load
