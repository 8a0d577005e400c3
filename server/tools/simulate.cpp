#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/protocol/framing.hpp"
#include "common/snapshot/snapshot.hpp"
#include "server/tools/commands.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {

SimulationReport simulate(const Simulation& simulation, const RoomDefaults& defaults) {
  const RoomConfig config = make_room_config(simulation.settings, defaults, 0);
  Game game = new_game(saved_rules(config.settings, config.rules.map, simulation.rules_version), config.seed);
  Random random{mix(config.seed)};
  Events events;
  pb::ServerMessage snapshot;
  write_keyframe(game, *snapshot.mutable_keyframe());
  View view;
  apply(view, snapshot);

  SimulationReport report;
  const SeatSet everyone(~std::uint64_t{0} >> (kMaxSeats - config.rules.seats));
  for (; report.ticks < simulation.ticks; ++report.ticks) {
    Inputs inputs{.join = everyone - game.seated(), .respawn = game.seats(SnakeState::Dead)};
    for (const SeatId seat : inputs.join)
      inputs.teams[seat] = config.rules.teams == 0 ? 0 : static_cast<TeamId>(seat % config.rules.teams + 1);
    for (const SeatId seat : game.seats(SnakeState::Alive))
      inputs.turn(seat, steer(view, seat, simulation.strategy, random));
    step(game, inputs, events);
    write_snapshot(game, events, snapshot);
    if (apply(view, snapshot) == Applied::Desync)
      throw std::logic_error(fmt::format("the view lost the game at tick {}", game.tick));

    report.deaths += events.deaths.size();
    report.meals += events.meals.size();
    report.rounds += events.round_over ? 1 : 0;
    report.snapshot_bytes += frame(snapshot).size();
    for (const Snake& snake : game.snakes) {
      report.longest = std::max(report.longest, snake.length());
      report.furthest = std::max(report.furthest, snake.distance);
    }
  }
  report.state_hash = hash_of(game);
  return report;
}

std::string to_json(const SimulationReport& report) {
  return nlohmann::ordered_json{{"ticks", report.ticks},
                                {"deaths", report.deaths},
                                {"meals", report.meals},
                                {"rounds", report.rounds},
                                {"longest", report.longest},
                                {"furthest", report.furthest},
                                {"snapshot_bytes", report.snapshot_bytes},
                                {"state_hash", fmt::format("{:016x}", report.state_hash)}}
      .dump();
}

}  // namespace snakepit::server
