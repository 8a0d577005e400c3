#include "server/room/room_config.hpp"

#include <fmt/core.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr std::string_view kRandomMap = "random";
constexpr std::size_t kMaxSettingsBytes = 512;

Overrides overrides_of(const pb::RoomSettings& settings) {
  return {.width = settings.width(),
          .height = settings.height(),
          .seats = settings.seats(),
          .food = settings.food(),
          .tick_ms = settings.tick_ms(),
          .match_seconds = settings.match_seconds(),
          .first_to = settings.first_to(),
          .wrap = settings.has_wrap() ? std::optional(settings.wrap()) : std::nullopt,
          .speed_up = settings.has_speed_up() ? std::optional(settings.speed_up()) : std::nullopt,
          .royale = settings.royale(),
          .no_waits = settings.contest()};
}

std::shared_ptr<const Map> named_map(const RoomDefaults& house, const std::string& name) {
  if (const auto found = house.maps.find(name); found != house.maps.end()) return found->second;
  std::string names;
  for (const auto& entry : house.maps) names += entry.first + ", ";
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

// Seats, house bots, a held start and match limits change nothing about one life, so they still rank.
bool plays_by_the_book(const RoomConfig& plan, const Rules& book) {
  const pb::RoomSettings& settings = plan.settings;
  const Rules& rules = plan.rules;
  const auto built_in = [&](const MapFile& file) { return file.name == settings.map(); };
  const bool usual_map =
      settings.map_text().empty() &&
      (settings.map().empty() ||
       (book.needs_map && std::any_of(built_in_maps().begin(), built_in_maps().end(), built_in)));
  const bool usual_board = book.needs_map
                               ? settings.width() == 0 && settings.height() == 0 && !settings.has_wrap()
                               : rules.board == book.board && rules.crowded_side == book.crowded_side;
  return usual_map && usual_board && rules.food == book.food && rules.tick == book.tick && !rules.royale &&
         rules.speed_up == (book.needs_map && rules.seats == 1) && !settings.has_seed() &&
         !settings.contest();
}

}  // namespace

RoomDefaults built_in_defaults() {
  RoomDefaults house;
  for (const MapFile& file : built_in_maps())
    house.maps.emplace(file.name, std::make_shared<Map>(read_map(file.text)));
  return house;
}

pb::RoomSettings normalised(const pb::RoomSettings& asked, const RoomDefaults& house) {
  pb::RoomSettings settings = asked;
  const Mode& mode = mode_named(asked.mode().empty() ? modes().front().name : ascii_lower(asked.mode()));
  settings.set_mode(std::string(mode.name));
  if (asked.seats() == 0) settings.set_seats(mode.rules.seats);
  if (asked.tick_ms() == 0) settings.set_tick_ms(static_cast<std::uint32_t>(mode.rules.tick.count()));
  if (!asked.has_house_bots()) settings.set_house_bots(house.bots);
  if (asked.house_bots() > kMaxSeats) throw std::invalid_argument("A room takes at most 64 house bots.");
  if (asked.bot_level() == pb::BOT_LEVEL_UNSPECIFIED) settings.set_bot_level(pb::BOT_LEVEL_NORMAL);
  const std::string label = printable(asked.map().substr(0, kRoomNameLimit.bytes));
  settings.set_map(asked.map_text().empty() ? name_key(label) : label);
  if (!asked.map_text().empty()) settings.set_map_text(digest(asked.map_text()));
  // Fields that this version does not know ride along to every client and checkpoint.
  if (settings.ByteSizeLong() > kMaxSettingsBytes) throw std::invalid_argument("The settings are too large.");
  return settings;
}

RoomConfig make_room_config(const pb::RoomSettings& asked, const RoomDefaults& house,
                            std::uint64_t fresh_seed) {
  RoomConfig plan{.settings = normalised(asked, house), .seed = asked.has_seed() ? asked.seed() : fresh_seed};
  Overrides overrides = overrides_of(plan.settings);
  if (!asked.map_text().empty()) {
    overrides.map = uploaded_map(asked.map_text());
  } else if (plan.settings.map() == kRandomMap) {
    overrides.random_map = true;
  } else if (!plan.settings.map().empty()) {
    overrides.map = named_map(house, plan.settings.map());
  }
  const Mode& mode = mode_named(plan.settings.mode());
  plan.rules = rules_for(mode, overrides, plan.seed);
  plan.ranked = plays_by_the_book(plan, mode.rules);
  return plan;
}

std::size_t room_bytes(const Rules& rules) {
  constexpr std::size_t kForARoom = 8 * 1024;
  constexpr std::size_t kForASeat = 2 * 1024;
  constexpr std::size_t kForACell = 16;
  const int columns =
      std::max(rules.board.width, rules.crowded_side) + (rules.scrolls ? rules.max_length + 1 : 0);
  return kForARoom + kForASeat * rules.seats +
         kForACell * columns * std::max(rules.board.height, rules.crowded_side);
}

std::int64_t room_work(const RoomConfig& plan) {
  constexpr Millis kContestTick{10};  // It ticks as fast as it is answered.
  const std::int64_t bots = std::min<std::int64_t>(plan.settings.house_bots(), plan.rules.seats);
  return (1 + bots) * Seconds(1) / (plan.settings.contest() ? kContestTick : plan.rules.tick);
}

std::string password_digest(std::string_view room_name, std::string_view password) {
  return password.empty() ? std::string() : digest(digest(name_key(room_name)).append(password));
}

Rules saved_rules(const pb::RoomSettings& settings, std::shared_ptr<const Map> map) {
  Overrides overrides = overrides_of(settings);
  if (map) overrides.width = overrides.height = 0;
  overrides.map = std::move(map);
  return rules_for(mode_named(settings.mode()), overrides, 0);
}

}  // namespace snakepit::server
