// Maps in files. Bad input is a std::invalid_argument with one line for the user.
#pragma once

#include <filesystem>

#include "server/room/state/room_config.hpp"

namespace snakepit::server {

// Reads no more than it takes to know that a file is too large.
std::string read_map_file(const std::filesystem::path& file);
Map load_map_file(const std::filesystem::path& file);
// Each is named after its file, less the extension. Returns a line for each file that it skipped.
std::vector<std::string> add_maps(RoomDefaults& defaults, const std::filesystem::path& folder);
// Makes `maps` the built-in ones and those that are in the folder now. A map stays as it was if its file has
// a fault, or if it is gone but in `needed`. Returns a line for each of those, and for each file that it
// skipped.
std::vector<std::string> reload_maps(NamedMaps& maps, const std::filesystem::path& folder,
                                     const std::vector<std::string>& needed);

}  // namespace snakepit::server
