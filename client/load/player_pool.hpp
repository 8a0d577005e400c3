// Keeps the target number of players and spectators connected, joining at the scenario's rate.
#pragma once

#include <deque>
#include <set>

#include "client/load/player.hpp"
#include "client/load/scenario.hpp"

namespace snakepit::client::load {

class PlayerPool {
 public:
  // Throws std::invalid_argument if a script cannot be read or fails at its top level.
  // Its players are those of that share of the rooms. All shares have the same `room_prefix`.
  PlayerPool(TestContext& context, const Scenario& scenario, Share share, std::string room_prefix);

  // For all shares together. advance() moves toward the target. `rush` ignores the join rate.
  void set_target(int players, bool rush = false);
  void advance(Duration passed);
  void churn(Duration passed);
  // Once a second: replaces lost connections, and pauses or resumes the slow readers.
  void sweep();

  int seated_within_target() const { return std::min(context_.seated, target_); }
  bool all_joined() const {
    return context_.joining == 0 && context_.seated == target_ && std::ssize(players_) == target_ &&
           !watchers_missing();
  }
  void add_overdue(Counters& counters, Time now) const;
  // Players who were disconnected or refused, and are neither back nor replaced.
  int lost_players() const;

 private:
  using Slots = std::vector<std::unique_ptr<Player>>;

  struct FreeSlot {
    Time from;
    std::size_t place;
  };

  int max_joining() const;
  bool admit_one();
  bool watchers_missing() const {
    return std::ssize(watchers_) < share_of(scenario_.spectators + scenario_.slow_readers, share_);
  }
  // Among the watchers of all shares.
  int watcher_number(int place) const { return place * share_.count + share_.index; }
  void free_slot(std::size_t place);
  PlayerConfig config_for(int room);
  std::unique_ptr<Player> new_player(int place);
  std::unique_ptr<Player> new_watcher(int place);

  TestContext& context_;
  const Scenario& scenario_;
  Share share_;
  pb::RoomSettings settings_;
  std::vector<script::ScriptFile> scripts_;  // By index in the mix.
  std::string room_prefix_;
  Random random_;
  Slots players_;
  Slots watchers_;
  std::deque<FreeSlot> free_slots_;
  std::set<std::size_t> lost_places_;  // Whose player was lost, until a replacement is seen in its room.
  int whole_target_ = 0;
  int target_ = 0;
  bool rush_ = false;
  double joins_owed_ = 0;
  double leaves_owed_ = 0;
  int sweeps_ = 0;
};

}  // namespace snakepit::client::load
