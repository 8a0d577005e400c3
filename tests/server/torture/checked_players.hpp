// Players in rooms of random kinds, who check that what they were shown stays true and counts exactly once.
#pragma once

#include <set>

#include "tests/server/simulation/witness.hpp"

namespace snakepit::server {

class CheckedPlayers {
 public:
  // Seats a host and a guest in each of a few rooms, on random nodes.
  CheckedPlayers(World& world, int nodes);
  ~CheckedPlayers();
  CheckedPlayers(const CheckedPlayers&) = delete;
  CheckedPlayers& operator=(const CheckedPlayers&) = delete;

  Player& random_player();
  // A random host renames its guest, and does something else that a host or a player can.
  void send_host_requests();
  // Call it once the faults are over.
  void expect_play_to_go_on();
  void expect_results_counted_once();
  void expect_whole_replays();

 private:
  // One player's checks beyond those of a Witness.
  struct Observer {
    explicit Observer(Player& seated);
    void check_room();
    void note_endings();

    Witness witness;
    std::set<Tick> endings;  // Of the ranked lives and rounds that the player saw end.
    Tick alive_in_round_at = 0;
    int renames = 0;
    pb::Results results;
  };
  using ResultKey = std::tuple<RoomId, Tick, Tick, int>;

  void seat(const std::string& room, const pb::RoomSettings& settings, int nodes);
  void start_held_rooms();
  void resume_rooms();

  World& world_;
  std::list<Observer> observers_;  // Each host, then its guest.
  std::map<ResultKey, Result> committed_;
  int renames_ = 0;
};

}  // namespace snakepit::server
