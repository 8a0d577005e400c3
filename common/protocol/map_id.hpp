// The id in a shared map's link. It ends in a checksum, which tells a damaged link from a deleted map.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace snakepit {

// With an id after it, this names a shared map in a room's settings, and its leaderboard.
constexpr std::string_view kSharedMapPrefix = "map:";
constexpr const char* kDamagedMapLink =
    "That map's link is damaged: part of it is missing or mistyped. Ask for it again.";

// The same for the same contents.
std::string make_map_id(std::string_view contents);
// In lower case. Nothing if it is damaged.
std::optional<std::string> parse_map_id(std::string_view text);

}  // namespace snakepit
