#include "server/room/room_config.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/grid/ranges.hpp"

namespace snakepit::server {
namespace {

constexpr std::string_view kRandomMap = "random";
constexpr std::size_t kMaxSettingsBytes = 512;
constexpr int kMaxRequiredCapabilities = 8;
constexpr std::size_t kMaxCapabilityBytes = 32;
constexpr std::size_t kInviteKeyBytes = 10;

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

std::shared_ptr<const Map> named_map(const RoomDefaults& defaults, const std::string& name) {
  if (const auto found = defaults.maps.find(name); found != defaults.maps.end()) return found->second;
  std::string names;
  for (const auto& entry : defaults.maps) names += entry.first + ", ";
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
bool has_ranked_rules(const RoomConfig& config, const Rules& standard) {
  const pb::RoomSettings& settings = config.settings;
  const Rules& rules = config.rules;
  const auto built_in = [&](const MapFile& file) { return file.name == settings.map(); };
  const bool usual_map =
      settings.map_text().empty() &&
      (settings.map().empty() ||
       (standard.needs_map && std::any_of(built_in_maps().begin(), built_in_maps().end(), built_in)));
  const bool usual_board = standard.needs_map
                               ? settings.width() == 0 && settings.height() == 0 && !settings.has_wrap()
                               : rules.board == standard.board && rules.crowded_side == standard.crowded_side;
  return usual_map && usual_board && rules.food == standard.food && rules.tick == standard.tick &&
         !rules.royale && rules.speed_up == (standard.needs_map && rules.seats == 1) &&
         !settings.has_seed() && !settings.contest();
}

// Sorts the list and removes repeats.
void normalise_capabilities(pb::RoomSettings& settings) {
  auto& required = *settings.mutable_required_capabilities();
  const auto invalid = [](const std::string& name) {
    return name.empty() || name.size() > kMaxCapabilityBytes || printable(name) != name;
  };
  if (required.size() > kMaxRequiredCapabilities || std::any_of(required.begin(), required.end(), invalid)) {
    throw std::invalid_argument(
        fmt::format("A room can require up to {} capabilities, each of 1 to {} bytes of text.",
                    kMaxRequiredCapabilities, kMaxCapabilityBytes));
  }
  std::sort(required.begin(), required.end());
  required.erase(std::unique(required.begin(), required.end()), required.end());
}

}  // namespace

RoomDefaults built_in_defaults() {
  RoomDefaults defaults;
  for (const MapFile& file : built_in_maps())
    defaults.maps.emplace(file.name, std::make_shared<Map>(read_map(file.text)));
  return defaults;
}

pb::RoomSettings normalised(const pb::RoomSettings& asked, const RoomDefaults& defaults) {
  pb::RoomSettings settings = asked;
  const Mode& mode = mode_named(asked.mode().empty() ? modes().front().name : ascii_lower(asked.mode()));
  settings.set_mode(std::string(mode.name));
  if (asked.seats() == 0) settings.set_seats(mode.rules.seats);
  if (asked.tick_ms() == 0) settings.set_tick_ms(static_cast<std::uint32_t>(mode.rules.tick.count()));
  if (!asked.has_house_bots()) settings.set_house_bots(defaults.bots);
  if (!kHouseBotsRange.contains(asked.house_bots()))
    throw std::invalid_argument(fmt::format("A room takes at most {} house bots.", kHouseBotsRange.most));
  if (asked.bot_level() == pb::BOT_LEVEL_UNSPECIFIED) settings.set_bot_level(pb::BOT_LEVEL_NORMAL);
  const std::string label = printable(asked.map().substr(0, kRoomNameLimit.bytes));
  settings.set_map(asked.map_text().empty() ? name_key(label) : label);
  if (!asked.map_text().empty()) settings.set_map_text(digest(asked.map_text()));
  normalise_capabilities(settings);
  // Fields that this version does not know are copied to every client and checkpoint.
  if (settings.ByteSizeLong() > kMaxSettingsBytes) throw std::invalid_argument("The settings are too large.");
  return settings;
}

RoomConfig make_room_config(const pb::RoomSettings& asked, const RoomDefaults& defaults,
                            std::uint64_t fresh_seed) {
  RoomConfig config{.settings = normalised(asked, defaults),
                    .seed = asked.has_seed() ? asked.seed() : fresh_seed};
  Overrides overrides = overrides_of(config.settings);
  if (!asked.map_text().empty()) {
    overrides.map = uploaded_map(asked.map_text());
  } else if (config.settings.map() == kRandomMap) {
    overrides.random_map = true;
  } else if (!config.settings.map().empty()) {
    overrides.map = named_map(defaults, config.settings.map());
  }
  const Mode& mode = mode_named(config.settings.mode());
  config.rules = rules_for(mode, overrides, config.seed);
  config.ranked = has_ranked_rules(config, mode.rules);
  return config;
}

ConfigResult try_room_config(const pb::RoomSettings& asked, const RoomDefaults& defaults,
                             std::uint64_t fresh_seed) {
  try {
    return make_room_config(asked, defaults, fresh_seed);
  } catch (const std::invalid_argument& error) {
    return Error{pb::ERROR_CODE_BAD_SETTINGS, error.what()};
  }
}

bool needs_map_work(const pb::RoomSettings& asked) {
  const auto chooses_a_map = [&](const Mode& mode) {
    return mode.rules.needs_map && mode.name == ascii_lower(asked.mode());
  };
  return !asked.map().empty() || !asked.map_text().empty() ||
         std::any_of(modes().begin(), modes().end(), chooses_a_map);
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

std::int64_t room_work(const RoomConfig& config) {
  constexpr Millis kContestTick{10};  // It ticks as fast as it is answered.
  const std::int64_t bots = std::min<std::int64_t>(config.settings.house_bots(), config.rules.seats);
  return (1 + bots) * Seconds(1) / (config.settings.contest() ? kContestTick : config.rules.tick);
}

std::string hash_room_password(std::string_view room_name, std::string_view password) {
  return password.empty() ? std::string() : digest(digest(name_key(room_name)).append(password));
}

std::string invite_key_of(const std::string& password_digest) {
  if (password_digest.empty()) return {};
  return to_hex(hmac(password_digest, "snakepit invite key").substr(0, kInviteKeyBytes));
}

Rules saved_rules(const pb::RoomSettings& settings, std::shared_ptr<const Map> map) {
  Overrides overrides = overrides_of(settings);
  if (map) overrides.width = overrides.height = 0;
  overrides.map = std::move(map);
  return rules_for(mode_named(settings.mode()), overrides, 0);
}

}  // namespace snakepit::server
