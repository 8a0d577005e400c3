#include "client/load/scenario.hpp"

#include <cmath>

namespace snakepit::client::load {

std::string_view name_of(Stage::Kind kind) {
  switch (kind) {
    case Stage::Kind::Ramp: return "ramp";
    case Stage::Kind::Hold: return "hold";
    case Stage::Kind::Spike: break;
  }
  return "spike";
}

int players_during(const Stage& stage, int before, Duration since_start) {
  if (stage.kind != Stage::Kind::Ramp) return stage.kind == Stage::Kind::Spike ? stage.players : before;
  const double done = std::min(seconds_of(since_start) / seconds_of(stage.length), 1.0);
  return before + static_cast<int>(std::lround((stage.players - before) * done));
}

int players_after(const Stage& stage, int before) {
  return stage.kind == Stage::Kind::Ramp ? stage.players : before;
}

Duration duration_of(double seconds) {
  return std::chrono::round<Millis>(std::chrono::duration<double>(seconds));
}

Duration length_of(const Scenario& scenario) {
  Duration length{};
  for (const Stage& stage : scenario.stages) length += stage.length;
  return length;
}

int most_players(const Scenario& scenario) {
  int most = scenario.players;
  for (const Stage& stage : scenario.stages) most = std::max(most, stage.players);
  return most;
}

std::size_t style_of(const std::vector<Style>& mix, int player) {
  int total = 0;
  for (const Style& style : mix) total += style.weight;
  // A prime stride visits every place once a round, and spreads the styles over the rooms.
  constexpr std::int64_t kStride = 1'000'003;
  std::int64_t place = player * kStride % total;
  std::size_t index = 0;
  while ((place -= mix[index].weight) >= 0) ++index;
  return index;
}

pb::RoomSettings room_settings(const Scenario& scenario) {
  pb::RoomSettings settings = scenario.room;
  if (settings.mode().empty()) settings.set_mode("classic");
  if (!settings.has_house_bots()) settings.set_house_bots(0);
  settings.set_seats(std::max<std::uint32_t>(settings.seats(), scenario.room_size));
  return settings;
}

}  // namespace snakepit::client::load
