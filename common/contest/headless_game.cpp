#include "common/contest/headless_game.hpp"

#include "common/snapshot/snapshot.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::contest {

void play_headless(Game& game, const SnapshotHandler& on_snapshot) {
  const SeatSet every_seat(~std::uint64_t{0} >> (kMaxSeats - game.rules.seats));
  const int teams = game.rules.teams;
  Events events;
  pb::ServerMessage snapshot;
  write_keyframe(game, *snapshot.mutable_keyframe());
  for (;;) {
    Inputs inputs{.join = every_seat - game.seated()};
    for (const SeatId seat : inputs.join)
      inputs.teams[seat] = static_cast<TeamId>(teams == 0 ? 0 : seat % teams + 1);
    if (!on_snapshot(snapshot, events, inputs)) return;
    step(game, inputs, events);
    write_snapshot(game, events, snapshot);
  }
}

}  // namespace snakepit::contest
