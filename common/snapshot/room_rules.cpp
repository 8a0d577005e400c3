#include "common/snapshot/room_rules.hpp"

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit {
namespace {

constexpr std::string_view kRandomMap = "random";

const Mode& mode_of(const pb::RoomSettings& settings) {
  return settings.mode().empty() ? modes().front() : mode_named(ascii_lower(settings.mode()));
}

std::shared_ptr<const Map> named_map(const NamedMaps& maps, const std::string& name) {
  if (const auto found = maps.find(name); found != maps.end()) return found->second;
  std::string names;
  for (const auto& entry : maps) names += entry.first + ", ";
  throw std::invalid_argument(
      fmt::format("There is no map named '{}'. Choose from {}or random.", name, names));
}

std::shared_ptr<const Map> uploaded_map(const std::string& text) {
  try {
    return std::make_shared<Map>(read_map(text));
  } catch (const MapError& error) {
    throw std::invalid_argument(fmt::format("The map has a fault at {}.", error.what()));
  }
}

void fit_to_cup_game(Overrides& overrides, const Rules& mode) {
  if (mode.play != Play::Rounds) overrides.first_to = overrides.heat_size = 0;
  if (overrides.heat_size != 0) overrides.first_to = overrides.match_seconds = 0;
  if (mode.constricts) overrides.food = 0;
}

}  // namespace

const NamedMaps& built_in_named_maps() {
  static const NamedMaps kMaps = [] {
    NamedMaps maps;
    for (const MapFile& file : built_in_maps())
      maps.emplace(file.name, std::make_shared<Map>(read_map(file.text)));
    return maps;
  }();
  return kMaps;
}

Overrides overrides_of(const pb::RoomSettings& settings) {
  Overrides overrides{.width = settings.width(),
                      .height = settings.height(),
                      .seats = settings.seats(),
                      .food = settings.food(),
                      .tick_ms = settings.tick_ms(),
                      .match_seconds = settings.match_seconds(),
                      .first_to = settings.first_to(),
                      .teams = settings.teams(),
                      .heat_size = settings.heat_size(),
                      .wrap = settings.has_wrap() ? std::optional(settings.wrap()) : std::nullopt,
                      .speed_up = settings.has_speed_up() ? std::optional(settings.speed_up()) : std::nullopt,
                      .royale = settings.royale(),
                      .battlesnake = settings.battlesnake(),
                      .teammates_collide = settings.teammates_collide(),
                      .no_waits = settings.contest()};
  if (!settings.cup().empty()) fit_to_cup_game(overrides, mode_of(settings).rules);
  return overrides;
}

Rules rules_from(const pb::RoomSettings& settings, std::uint64_t seed, const NamedMaps& maps) {
  Overrides overrides = overrides_of(settings);
  const std::string map_name = name_key(printable(settings.map()));
  if (!settings.map_text().empty()) {
    overrides.map = uploaded_map(settings.map_text());
  } else if (map_name == kRandomMap) {
    overrides.random_map = true;
  } else if (!map_name.empty()) {
    overrides.map = named_map(maps, map_name);
  }
  return rules_for(mode_of(settings), overrides, seed);
}

}  // namespace snakepit
