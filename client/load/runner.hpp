// Runs a load test's event loop: connects the players, plays the stages, and takes a sample each second.
#pragma once

#include <list>

#include "client/load/player_pool.hpp"
#include "client/load/progress_line.hpp"
#include "client/load/report.hpp"
#include "client/net/loop.hpp"

namespace snakepit::client::load {

class Runner {
 public:
  // Synchronises with the server's clock. Throws std::runtime_error if the server cannot be reached.
  Runner(const Destination& server, const Scenario& scenario, ProgressLine& progress);

  // Connects that many players and resets the counters. Returns an error message if some could not join.
  std::optional<std::string> connect_players(int players);

  // Adds to the report's spans and samples, and returns what the stage counted.
  Counters play(const Stage& stage, int players_before, Report& report);

  // Adds overdue ticks and open gaps to the counters, and the ticks to the last sample and span too. Returns
  // why the test has failed whatever its thresholds, or nothing.
  std::string end_measurement(Counters& counters, Report& report);
  // Not empty once a signal or a lost server has ended the test.
  const std::string& failure() const { return failure_; }
  const TestContext& context() const { return context_; }
  Duration round_trip() const { return round_trip_; }

 private:
  struct Probe {
    Probe(Loop& loop, const Destination& server)
        : session(load_session(server)), connection(loop, server, session) {}

    Session session;
    Connection connection;
  };

  void connect_to_each_node();
  // Runs the loop, and `step` every few milliseconds until it returns false.
  void run_while(const std::function<bool(Duration passed)>& step);
  void ping();
  Counters take_counters();

  ProgressLine& progress_;
  Loop loop_;
  TestContext context_;
  PlayerPool pool_;
  // Joins no room, so that its pongs never queue behind snapshots.
  Probe probe_;
  NodeClock probe_clock_;
  std::list<Probe> node_probes_;
  int pongs_ = 0;
  Time last_ping_;
  Duration round_trip_ = Duration::max();
  Time counted_from_;
  Duration cpu_counted_{};
  std::string failure_;
};

}  // namespace snakepit::client::load
