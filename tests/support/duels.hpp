// Duels between the search of `hard` house bots and the `survivor` strategy.
#pragma once

#include "common/lookahead/search.hpp"
#include "common/pilot/pilot.hpp"
#include "common/snapshot/snapshot.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit {

// Whether `search` wins. It takes seat 0 for even seeds and seat 1 for odd ones.
template <typename SearchMove>
bool search_beats_survivor(std::uint64_t seed, SearchMove search) {
  const auto searcher = static_cast<SeatId>(seed % 2);
  Game game = new_game(rules_for(mode_named("duel"), {.seats = 2, .no_waits = true}, seed), seed / 2);
  Random random{seed};
  Events events;
  pb::ServerMessage snapshot;
  View view;
  for (Inputs inputs{.join = SeatSet(0b11)}; !events.round_over;) {
    step(game, inputs, events);
    write_snapshot(game, events, snapshot);
    apply(view, snapshot);
    inputs = {};
    for (const SeatId seat : game.seats(SnakeState::Alive)) {
      const std::optional<Direction> move = seat == searcher ? search(game, seat) : std::nullopt;
      inputs.turn(seat, move ? *move : steer(view, seat, Strategy::Survivor, random));
    }
  }
  return events.round_winner == searcher;
}

}  // namespace snakepit
