// A crowd on a running loop: it gathers players, plays stages, and takes a sample each second.
#pragma once

#include <list>

#include "client/bot/load/crowd.hpp"
#include "client/bot/load/report.hpp"
#include "client/bot/load/ticker.hpp"
#include "client/net/loop.hpp"

namespace snakepit::client::bot::load {

class Rig {
 public:
  // Sets its clock by the server's. Throws std::runtime_error if that cannot be reached.
  Rig(const Destination& server, const Scenario& scenario, Ticker& ticker);

  // Returns once that many are in, with nothing counted so far; or with why they could not all join.
  std::optional<std::string> gather(int players);

  // Adds to the report's spans and samples, and returns what the stage counted.
  Figures play(const Stage& stage, int players_before, Report& report);

  // At the end: the ticks that are overdue, and the gaps that are still open.
  void add_arrears(Figures& figures) const { crowd_.add_arrears(figures, Clock::now()); }
  // Not empty once a signal or a lost server has ended the test.
  const std::string& failure() const { return failure_; }
  const Field& field() const { return field_; }
  Duration round_trip() const { return round_trip_; }

 private:
  struct Probe {
    Probe(Loop& loop, const Destination& server)
        : session(load_session(server)), connection(loop, server, session) {}

    Session session;
    Connection connection;
  };

  void anchor_at_each_node();
  // Runs the loop, and `step` every few milliseconds until it returns false.
  void run_while(const std::function<bool(Duration passed)>& step);
  void ping();
  Figures take_figures();

  Ticker& ticker_;
  Loop loop_;
  Field field_;
  Crowd crowd_;
  // It joins no room, so that no snapshot stands in the way of its pongs.
  Probe probe_;
  NodeClock probe_clock_;
  std::list<Probe> anchors_;
  int pongs_ = 0;
  Time last_ping_;
  Duration round_trip_ = Duration::max();
  Time counted_from_;
  Duration cpu_counted_{};
  std::string failure_;
};

}  // namespace snakepit::client::bot::load
