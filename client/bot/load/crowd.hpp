// Keeps as many players and spectators connected as are wanted, letting them in at the scenario's pace.
#pragma once

#include <deque>

#include "client/bot/load/player.hpp"
#include "client/bot/load/scenario.hpp"

namespace snakepit::client::bot::load {

class Crowd {
 public:
  // Throws std::invalid_argument if a script cannot be read or fails at its top level.
  Crowd(Field& field, const Scenario& scenario);

  // Players come and go with advance(). In a rush they come as fast as the server takes them.
  void want(int players, bool rush = false);
  void advance(Duration passed);
  void churn(Duration passed);
  // Once a second: replaces those who are gone, and stalls or wakes the slow readers.
  void sweep();

  bool all_in() const {
    return field_.joining == 0 && field_.seated == wanted_ && std::ssize(players_) == wanted_ &&
           !watchers_missing();
  }
  void add_arrears(Figures& figures, Time now) const;

 private:
  using Places = std::vector<std::unique_ptr<Player>>;

  struct Vacancy {
    Time from;
    std::size_t place;
  };

  bool admit_one();
  bool watchers_missing() const {
    return std::ssize(watchers_) < scenario_.spectators + scenario_.slow_readers;
  }
  void vacate(std::size_t place);
  Part part_in(int room);
  std::unique_ptr<Player> new_player(int number);
  std::unique_ptr<Player> new_watcher(int number);

  Field& field_;
  const Scenario& scenario_;
  pb::RoomSettings settings_;
  std::vector<ScriptFile> scripts_;  // By style.
  std::string room_prefix_;
  Random random_;
  Places players_;
  Places watchers_;
  std::deque<Vacancy> vacancies_;
  int wanted_ = 0;
  bool rush_ = false;
  double joins_owed_ = 0;
  double leaves_owed_ = 0;
  int sweeps_ = 0;
};

}  // namespace snakepit::client::bot::load
