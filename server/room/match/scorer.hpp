// Turns the ends of lives and rounds into results for the store.
#pragma once

#include "server/room/state/room_data.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

class Scorer {
 public:
  // `segment` is the room's open replay segment.
  Scorer(RoomData& room, const ReplaySegment& segment, std::vector<Result>& results)
      : room_(room), game_(room.game), segment_(segment), results_(results) {}

  void after_tick(const Inputs& inputs, const Events& events);
  // The member is about to lose its seat.
  void on_leave(const Member& member);
  // The game is about to be dropped: what was scored so far counts, but nobody wins.
  void on_abandon();
  // The game may never go on, so the scores of living snakes go on the leaderboard now.
  void on_suspend();

 private:
  bool round_in_play() const;
  saved::Placing placing_of(const Member& member, int score) const;
  Result& open_result(Tick first_tick);
  void end_life(const Member& member, int score, bool won);
  void end_round(std::optional<SeatId> winner, bool played_out);

  RoomData& room_;
  const Game& game_;
  const ReplaySegment& segment_;
  std::vector<Result>& results_;
};

// Whether on_suspend() would do anything.
bool has_scores_to_post(const RoomData& room);

// The first tick that the replay of any life or round in play would need.
Tick replays_start_at(const Game& game, const Roster& roster);

}  // namespace snakepit::server
