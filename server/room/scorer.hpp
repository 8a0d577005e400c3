// Turns the ends of lives and rounds into results for the store.
#pragma once

#include "common/engine/game.hpp"
#include "server/room/room_config.hpp"
#include "server/room/roster.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

struct Scorer {
  RoomId room;
  const std::string& room_name;
  const RoomConfig& plan;
  const Game& game;
  Roster& roster;
  const ReplaySegment& reel;
  std::vector<Result>& results;

  void after_tick(const Inputs& inputs, const Events& events);
  // The member is about to lose its seat.
  void leaving(const Member& member);
  // The game is about to be dropped: what was scored so far counts, but nobody wins.
  void abandoning();

 private:
  bool round_in_play() const;
  saved::Placing placing_of(const Member& member, int score) const;
  Result& open_result(Tick first_tick);
  void end_life(const Member& member, int score, bool won);
  void end_round(std::optional<SeatId> winner, bool played_out);
};

// The earliest tick that a replay of what is now being played would start on.
Tick replays_start_at(const Game& game, const Roster& roster);

}  // namespace snakepit::server
