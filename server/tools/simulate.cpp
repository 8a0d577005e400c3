#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "common/contest/headless_game.hpp"
#include "common/protocol/framing.hpp"
#include "server/tools/commands.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::server {
namespace {

void count_tick(SimulationReport& report, const Game& game, const Events& events,
                const pb::ServerMessage& snapshot) {
  ++report.ticks;
  report.deaths += events.deaths.size();
  report.meals += events.meals.size();
  report.rounds += events.round_over ? 1 : 0;
  report.snapshot_bytes += frame(snapshot).size();
  for (const Snake& snake : game.snakes) {
    report.longest = std::max(report.longest, snake.length());
    report.furthest = std::max(report.furthest, snake.distance);
  }
}

}  // namespace

SimulationReport simulate(const Simulation& simulation, const RoomDefaults& defaults) {
  const RoomConfig config = make_room_config(simulation.settings, defaults, 0);
  Game game = new_game(saved_rules(config.settings, config.rules.map, simulation.rules_version), config.seed);
  Random random{mix(config.seed)};
  View view;
  SimulationReport report;
  contest::play_headless(game, [&](const pb::ServerMessage& snapshot, const Events& events, Inputs& next) {
    const bool stepped = view.synced;
    if (apply(view, snapshot) == Applied::Desync)
      throw std::logic_error(fmt::format("the view lost the game at tick {}", game.tick));
    if (stepped) count_tick(report, game, events, snapshot);
    next.respawn = game.seats(SnakeState::Dead);
    for (const SeatId seat : game.seats(SnakeState::Alive))
      next.turn(seat, steer(view, seat, simulation.strategy, random));
    return report.ticks < simulation.ticks;
  });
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
