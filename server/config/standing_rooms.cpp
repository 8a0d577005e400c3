#include "server/config/standing_rooms.hpp"

#include <fmt/format.h>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/protocol/room_options.hpp"
#include "server/config/map_files.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxStandingRooms = 100;  // Half of a room list.

Setting room_name_setting(std::string& target) {
  const auto put = [&target](const std::string& text) {
    const CheckedName checked = check_name(text, kRoomNameLimit);
    if (!checked.problem.empty()) throw std::invalid_argument(checked.problem);
    target = checked.name;
  };
  return {.name = "name", .put = put};
}

Setting option_setting(pb::RoomSettings& settings, const RoomOption& option) {
  const std::string name(option.flag);
  const auto set = [&settings, &option](const std::string& text) { set_option(settings, option, text); };
  switch (option.kind) {
    case RoomOption::Kind::Word:
      if (name == "cup") return {.name = name, .kind = Setting::Kind::List, .put = set};
      if (option.choices.empty()) return {.name = name, .put = set};
      return choice_setting(name,
                            [set, &option](std::size_t index) { set(std::string(option.choices[index])); },
                            {option.choices.begin(), option.choices.end()});
    case RoomOption::Kind::Number:
      return number_setting(
          name, [set](std::int64_t number) { set(std::to_string(number)); },
          static_cast<std::int64_t>(option.range.least),
          static_cast<std::int64_t>(std::min<std::uint64_t>(option.range.most, INT64_MAX)));
    case RoomOption::Kind::Switch:
    case RoomOption::Kind::Override: break;
  }
  return switch_setting(
      name, [set](bool on) { set(on ? "on" : "off"); }, "");
}

void put_map_file(pb::RoomSettings& settings, const std::filesystem::path& file) {
  try {
    load_map_file(file);  // For its error, which names the file.
    settings.set_map_text(read_map_file(file));
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(fmt::format("is of no use: {}", error.what()));
  }
  settings.set_map(std::string(clip_to_columns(printable(file.stem().string()), kPlayerNameLimit.columns)));
}

Setting map_setting(pb::RoomSettings& settings, const RoomDefaults& defaults,
                    const std::filesystem::path& folder) {
  const auto put = [&settings, &defaults, folder](const std::string& text) {
    const bool named = defaults.maps.contains(name_key(text));
    if (!named && text.find_first_of("/.") != std::string::npos) return put_map_file(settings, folder / text);
    std::vector<std::string> names;
    names.reserve(defaults.maps.size() + 1);
    for (const auto& map : defaults.maps) names.push_back(map.first);
    names.emplace_back("random");
    settings.set_map(names[choose(text, names)]);
  };
  return {.name = "map", .put = put};
}

Setting size_setting(pb::RoomSettings& settings) {
  const auto put = [&settings](const std::string& text) {
    int width = 0;
    int height = 0;
    char more = 0;
    if (std::sscanf(ascii_lower(text).c_str(), "%4d x %4d %c", &width, &height, &more) != 2 ||
        std::min(width, height) < kMinSide || std::max(width, height) > kMaxSide) {
      throw std::invalid_argument(
          fmt::format("must be WIDTHxHEIGHT, each from {} to {}, such as \"40x30\", not {}.", kMinSide,
                      kMaxSide, in_quotes(text)));
    }
    settings.set_width(width);
    settings.set_height(height);
  };
  return {.name = "size", .put = put};
}

StandingRoom standing_room(const TomlValue& section, const std::filesystem::path& folder,
                           const RoomDefaults& defaults, const Settings& server_settings) {
  StandingRoom room;
  const Settings settings = settings_of(room, defaults, folder);
  const std::vector<GivenValue> values = put_all(values_in(section, folder, settings, server_settings));
  const auto given = [&](std::string_view name) {
    return std::any_of(values.begin(), values.end(),
                       [&](const GivenValue& one) { return one.setting->name == name; });
  };
  if (room.name.empty()) throw std::invalid_argument(section.place + ": this room needs a name.");
  if (given("map") && !given("mode")) room.settings.set_mode("maze");  // As the clients' --map does.
  try {
    if (given("size") && (given("width") || given("height")))
      throw std::invalid_argument("Give either size, or width and height.");
    make_room_config(room.settings, defaults, 0);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(
        fmt::format("{}: room {}: {}", section.place, in_quotes(room.name), error.what()));
  }
  return room;
}

}  // namespace

Settings settings_of(StandingRoom& room, const RoomDefaults& defaults, const std::filesystem::path& folder) {
  Settings settings{room_name_setting(room.name),
                    secret_setting("password", room.password, "", kMaxPasswordBytes),
                    size_setting(room.settings)};
  for (const RoomOption& option : room_options()) {
    settings.push_back(option.flag == "map" ? map_setting(room.settings, defaults, folder)
                                            : option_setting(room.settings, option));
  }
  return with_secret_files(settings);
}

std::vector<StandingRoom> standing_rooms(const ConfigFile& file, const RoomDefaults& defaults,
                                         const Settings& server_settings) {
  std::vector<StandingRoom> rooms;
  std::map<std::string, std::string> places;  // By name.
  for (const TomlValue& section : file.rooms) {
    if (rooms.size() == kMaxStandingRooms)
      throw std::invalid_argument(
          fmt::format("{}: a server has at most {} standing rooms.", section.place, kMaxStandingRooms));
    const StandingRoom& room =
        rooms.emplace_back(standing_room(section, file.folder, defaults, server_settings));
    const auto [first, fresh] = places.emplace(name_key(room.name), section.place);
    if (!fresh) {
      throw std::invalid_argument(fmt::format("{}: the room at {} is named {} too. Rename one.",
                                              section.place, first->second, in_quotes(room.name)));
    }
  }
  return rooms;
}

}  // namespace snakepit::server
