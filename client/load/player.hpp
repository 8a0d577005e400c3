// One connection of a load test: it joins, verifies and measures every snapshot, and plays if it has a seat.
#pragma once

#include "client/load/node_clock.hpp"
#include "client/load/stream_meter.hpp"
#include "client/net/connection.hpp"
#include "common/pilot/pilot.hpp"
#include "common/script/script.hpp"

namespace snakepit::client::load {

// What all the connections of a test share.
struct TestContext {
  Loop& loop;
  std::vector<Destination> routes;  // To the one server, from each source address.
  NodeClock::Shared clocks;
  Counters counters;
  int joining = 0;
  int seated = 0;
  std::string last_problem;
  std::string script_error;  // The first.
};

struct PlayerConfig {
  pb::Join join;
  std::string ranked_name;  // Empty for a load player, which has no name and never ranks.
  bool heartbeats = false;
  bool slow = false;  // A deliberately slow reader, left out of the measurements.
  Strategy strategy = Strategy::Wander;
  const script::ScriptFile* script = nullptr;
  std::uint64_t seed = 0;
  int number = 0;  // Chooses its source address.
};

class Player {
 public:
  Player(TestContext& context, const PlayerConfig& config);
  ~Player();

  // Refused, removed from its room or disconnected for good.
  bool gone() const { return state_ == State::Gone; }
  bool in_room() const { return state_ == State::In; }
  bool reconnecting() const { return state_ == State::Reconnecting; }
  void set_reading(bool reading) { connection_.set_reading(reading); }
  void add_overdue(Counters& counters, Time now) const;

 private:
  enum class State { Joining, In, Reconnecting, Gone };

  void handle(const pb::ServerMessage& message, const Arrival& arrival);
  void time_joining(const pb::ServerMessage& message, const Arrival& arrival);
  void lose(State next, std::string_view why);
  void enter(State next);
  void count_state(int change);
  void play();
  Direction choose(SeatId seat);

  TestContext& context_;
  State state_ = State::Joining;
  bool watches_;
  bool slow_;
  bool welcomed_ = false;
  Strategy strategy_;
  Random random_;
  NodeClock clock_;
  StreamMeter meter_;
  Tick next_respawn_ = 0;
  Time step_began_ = Clock::now();  // While it joins: when it dialled, or when it was welcomed.
  std::unique_ptr<script::Script> script_;
  Session session_;
  Connection connection_;
};

// A session with no name and no ranking, and a short reconnect timeout.
Session load_session(const Destination& server, const PlayerConfig& config = {});

}  // namespace snakepit::client::load
