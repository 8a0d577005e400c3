#include "client/load/scenario.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "common/protocol/room_options.hpp"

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

int share_of(int total, Share share, int group) {
  const int round = group * share.count;
  return total / round * group + std::clamp(total % round - share.index % share.count * group, 0, group);
}

Scenario shard_of(const Scenario& scenario, Share shard) {
  if (most_players(scenario) <= (shard.count - 1) * scenario.room_size && shard.count > 1) {
    throw std::invalid_argument(fmt::format(
        "each of {} shards needs a room of its own. Ask for more players, or smaller rooms.", shard.count));
  }
  Scenario part = scenario;
  part.players = share_of(scenario.players, shard, scenario.room_size);
  for (Stage& stage : part.stages) stage.players = share_of(stage.players, shard, scenario.room_size);
  part.spectators = share_of(scenario.spectators, shard);
  part.slow_readers = share_of(scenario.slow_readers, shard);
  part.churn_per_second /= shard.count;
  part.joins_per_second /= shard.count;
  part.seed += static_cast<std::uint64_t>(shard.index % shard.count) << 32;
  return part;
}

std::string scenario_json(const Scenario& scenario) {
  using Json = nlohmann::ordered_json;
  Json json{{"players", scenario.players},
            {"room_size", scenario.room_size},
            {"spectators", scenario.spectators},
            {"slow_readers", scenario.slow_readers},
            {"churn_per_second", scenario.churn_per_second},
            {"joins_per_second", scenario.joins_per_second},
            {"warm_up_seconds", seconds_of(scenario.warm_up)},
            {"seed", scenario.seed},
            {"ranked", scenario.ranked},
            {"heartbeats", scenario.heartbeats},
            {"room", Json::object()},
            {"thresholds", Json::array()},
            {"stop_early", scenario.stop_early}};
  if (scenario.start_at != 0) json["start_at"] = date_of(scenario.start_at);
  const pb::RoomSettings settings = room_settings(scenario);
  for (const RoomOption& option : room_options()) {
    if (const std::string value = option.get(settings); !value.empty()) json["room"][option.key()] = value;
  }
  for (const Style& style : scenario.mix) {
    json["mix"].push_back(style.script.empty() ? Json{{"strategy", name_of(style.strategy)}}
                                               : Json{{"script", style.script.filename().string()}});
    json["mix"].back()["weight"] = style.weight;
  }
  for (const Stage& stage : scenario.stages) {
    json["stage"].push_back({{"kind", name_of(stage.kind)}, {"seconds", seconds_of(stage.length)}});
    if (stage.kind != Stage::Kind::Hold) json["stage"].back()["players"] = stage.players;
  }
  for (const auto& [figure, limit] : scenario.thresholds)
    json["thresholds"].push_back(
        fmt::format("{}{}{}", figure.first, figure.second == Bound::AtMost ? "<=" : ">=", limit));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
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
