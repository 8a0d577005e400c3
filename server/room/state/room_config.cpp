#include "server/room/state/room_config.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/grid/random.hpp"
#include "common/grid/ranges.hpp"
#include "common/protocol/map_id.hpp"

namespace snakepit::server {
namespace {

constexpr std::uint32_t kCupGameSeconds = 120;
constexpr std::uint32_t kCupFirstTo = 3;
constexpr std::size_t kMaxSettingsBytes = 512;
constexpr std::uint32_t kDropInMatchSeconds = 180;
constexpr std::uint32_t kRoundsMatchSeconds = 600;
// The course always has a way through, so a good bot would run for ever.
constexpr std::uint32_t kDailyRunSeconds = 600;

// Seats, house bots, a held start and match limits change nothing about one life, so they still rank.
// Teams rank only in rounds, where they are rated against each other.
bool has_ranked_rules(const RoomConfig& config, const Rules& standard) {
  const pb::RoomSettings& settings = config.settings;
  const Rules& rules = config.rules;
  const auto built_in = [&](const MapFile& file) { return file.name == settings.map(); };
  const bool usual_map =
      settings.map_text().empty() &&
      (settings.map().empty() ||
       (standard.needs_map &&
        (shared_map_of(settings) || std::any_of(built_in_maps().begin(), built_in_maps().end(), built_in))));
  const bool usual_board = standard.needs_map
                               ? settings.width() == 0 && settings.height() == 0 && !settings.has_wrap()
                               : rules.board == standard.board && rules.crowded_side == standard.crowded_side;
  return usual_map && usual_board && rules.food == standard.food && rules.tick == standard.tick &&
         !rules.royale && rules.speed_up == (standard.needs_map && rules.seats == 1) &&
         !settings.has_seed() && !settings.contest() && !rules.battlesnake &&
         (rules.teams == 0 || rules.play == Play::Rounds);
}

// A cup starts with its first mode.
void normalise_cup(pb::RoomSettings& settings) {
  if (!kCupGamesRange.contains(settings.cup_size()))
    throw std::invalid_argument(
        fmt::format("A cup takes {} to {} modes.", kCupGamesRange.least, kCupGamesRange.most));
  if (!settings.map().empty() || !settings.map_text().empty() || settings.width() != 0 ||
      settings.height() != 0 || settings.has_wrap() || settings.royale())
    throw std::invalid_argument(
        "A cup plays each mode on its own board: leave out the map, size, edges and royale.");
  for (std::string& mode : *settings.mutable_cup()) mode = mode_named(ascii_lower(mode)).name;
  settings.set_mode(settings.cup(0));
  if (settings.match_seconds() == 0) settings.set_match_seconds(kCupGameSeconds);
  if (settings.first_to() == 0) settings.set_first_to(kCupFirstTo);
}

}  // namespace

bool is_leaderboard_key(std::string_view key) {
  const bool plain =
      key.size() <= kMaxLeaderboardKeyBytes &&
      key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:-") == std::string_view::npos;
  if (plain && (key.starts_with("map:") || key.starts_with("daily:"))) return true;
  return std::any_of(modes().begin(), modes().end(), [&](const Mode& mode) { return mode.name == key; });
}

RoomDefaults built_in_defaults() { return {.maps = built_in_named_maps()}; }

pb::RoomSettings normalised(const pb::RoomSettings& asked, const RoomDefaults& defaults) {
  pb::RoomSettings settings = asked;
  if (!asked.cup().empty()) normalise_cup(settings);
  const Mode& mode =
      mode_named(settings.mode().empty() ? modes().front().name : ascii_lower(settings.mode()));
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
  // Fields that this version does not know are copied to every client and checkpoint.
  if (settings.ByteSizeLong() > kMaxSettingsBytes) throw std::invalid_argument("The settings are too large.");
  return settings;
}

void give_matches_an_end(pb::RoomSettings& settings) {
  const bool has_end = settings.match_seconds() != 0 || settings.first_to() != 0 ||
                       settings.heat_size() != 0 || !settings.cup().empty();
  if (has_end || settings.contest() || settings.seats() == 1 || (!settings.hold() && settings.teams() == 0))
    return;
  const bool rounds = std::any_of(modes().begin(), modes().end(), [&](const Mode& mode) {
    return mode.name == ascii_lower(settings.mode()) && mode.rules.play == Play::Rounds;
  });
  settings.set_match_seconds(rounds ? kRoundsMatchSeconds : kDropInMatchSeconds);
  if (rounds) settings.set_first_to(kCupFirstTo);
}

void choose_auto_bots(pb::RoomSettings& settings, const RoomDefaults& defaults) {
  const bool players_map = !settings.map_text().empty() || settings.map().starts_with(kSharedMapPrefix);
  settings.set_auto_bots(defaults.auto_bots && !settings.has_house_bots() && settings.seats() != 1 &&
                         !settings.contest() && !players_map);
}

RoomConfig make_room_config(const pb::RoomSettings& asked, const RoomDefaults& defaults,
                            std::uint64_t fresh_seed) {
  RoomConfig config{.settings = normalised(asked, defaults),
                    .seed = asked.has_seed() ? asked.seed() : fresh_seed};
  pb::RoomSettings with_map = config.settings;
  with_map.set_map_text(asked.map_text());
  config.rules = rules_from(with_map, config.seed, defaults.maps);
  config.ranked = has_ranked_rules(config, mode_named(config.settings.mode()).rules);
  if (config.ranked && shared_map_of(config.settings)) config.leaderboard = config.settings.map();
  // A later game of a cup may refuse these settings.
  for (int game = 1; game < config.settings.cup_size(); ++game) cup_game_config(config, game);
  return config;
}

RoomConfig daily_config(const NextRun& next) {
  // With one seat, only the course draws from the game's generator, so play cannot change it.
  pb::RoomSettings settings;
  settings.set_mode("endless");
  settings.set_seats(1);
  settings.set_match_seconds(kDailyRunSeconds);
  RoomConfig config = make_room_config(settings, {}, next.seed);
  config.ranked = next.run.attempt() != 0;
  config.leaderboard = daily_leaderboard(next.run.day());
  config.daily = next.run;
  return config;
}

RoomConfig cup_game_config(const RoomConfig& previous, int game) {
  RoomConfig config{.settings = previous.settings, .seed = mix(previous.seed + 1)};
  config.settings.set_mode(config.settings.cup(game));
  config.rules = rules_from(config.settings, config.seed);
  config.ranked = has_ranked_rules(config, mode_named(config.settings.mode()).rules);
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

std::optional<std::string> shared_map_of(const pb::RoomSettings& asked) {
  const std::string name = name_key(printable(asked.map().substr(0, kRoomNameLimit.bytes)));
  if (!asked.map_text().empty() || !name.starts_with(kSharedMapPrefix)) return std::nullopt;
  return name.substr(kSharedMapPrefix.size());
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
  constexpr std::size_t kForASharedCell = 80;
  return kForARoom + kForASeat * rules.seats +
         (rules.teammates_overlap ? kForASharedCell : kForACell) * tile_extent(rules).area();
}

std::int64_t room_work(const RoomConfig& config, int bots_present) {
  constexpr int kWorkOfASearch = 4;
  constexpr Millis kContestTick{10};  // It ticks as fast as it is answered.
  const std::int64_t bots =
      std::clamp<std::int64_t>(config.settings.house_bots(), bots_present, config.rules.seats);
  const int work_of_a_move = config.settings.bot_level() == pb::BOT_LEVEL_HARD ? kWorkOfASearch : 1;
  return (1 + bots * work_of_a_move) * Seconds(1) /
         (config.settings.contest() ? kContestTick : config.rules.tick);
}

Rules saved_rules(const pb::RoomSettings& settings, std::shared_ptr<const Map> map, std::uint32_t version) {
  Overrides overrides = overrides_of(settings);
  overrides.version = version;
  if (map) overrides.width = overrides.height = 0;
  overrides.map = std::move(map);
  return rules_for(mode_named(settings.mode()), overrides, 0);
}

}  // namespace snakepit::server
