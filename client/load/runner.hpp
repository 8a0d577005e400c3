// Directs a load test's threads: connects the players, plays the stages, and takes a sample each second.
#pragma once

#include <deque>

#include "client/load/load.hpp"
#include "client/load/load_thread.hpp"
#include "client/load/progress_line.hpp"
#include "client/load/server_monitor.hpp"

namespace snakepit::client::load {

class Runner {
 public:
  // Synchronises with the server's clock. Throws std::runtime_error if the server cannot be reached.
  Runner(const Target& target, const Scenario& scenario, ProgressLine& progress);

  // Connects that many players. Returns an error message if some could not join.
  std::optional<std::string> connect_players(int players);
  // Plays on, and counts nothing but the times that connections take.
  void warm_up(Duration length);
  // Adds to the report's spans, samples and threads, and to `total`. It stops the test once `total` exceeds
  // one of `stop_over`.
  void play(const Stage& stage, int players_before, Report& report, Counters& total,
            const Thresholds& stop_over);
  // Adds overdue ticks and open gaps to `total`, and to the last sample and span too. Returns why the test
  // has failed whatever its thresholds, or nothing.
  std::string end_measurement(Counters& total, Report& report);

  // Not empty once a signal, a lost server or a threshold has ended the test.
  const std::string& failure() const { return failure_; }
  LoadStatus status();

 private:
  // Returns early if the test has failed.
  void wait_until(Time time);
  Counters take_counters(Report* report = nullptr);
  void discard_counters();

  ProgressLine& progress_;
  Loop signals_;
  ServerMonitor monitor_;
  std::deque<LoadThread> threads_;
  Counters carried_;  // The times of connections that were made while nothing was counted.
  std::string failure_;
};

}  // namespace snakepit::client::load
