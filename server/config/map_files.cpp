#include "server/config/map_files.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <set>

#include "common/base/text.hpp"

namespace snakepit::server {

std::string read_map_file(const std::filesystem::path& file) {
  std::string text(kMaxMapBytes + 1, '\0');
  std::ifstream in(file, std::ios::binary);
  if (in) in.read(text.data(), std::ssize(text));
  if (!in && !in.eof())
    throw std::invalid_argument(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
  text.resize(in.gcount());
  return text;
}

Map load_map_file(const std::filesystem::path& file) {
  try {
    return read_map(read_map_file(file));
  } catch (const MapError& error) {
    throw std::invalid_argument(fmt::format("{}: {}", file.string(), error.what()));
  }
}

std::vector<std::string> add_maps(RoomDefaults& defaults, const std::filesystem::path& folder) {
  constexpr std::size_t kMaxMaps = 200;
  std::error_code error;
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
      files.insert(entry.path());
  }
  if (error)
    throw std::invalid_argument(
        fmt::format("cannot read the maps in {}: {}. Name a folder.", folder.string(), error.message()));

  std::vector<std::string> skipped;
  for (const std::filesystem::path& file : files) {
    const auto refuse = [&](const std::string& why) {
      throw std::invalid_argument(file.string() + ": " + why);
    };
    try {
      const CheckedName checked = check_name(file.stem().string(), kRoomNameLimit);
      const std::string name = name_key(checked.name);
      if (!checked.problem.empty()) refuse("the name " + checked.problem);
      if (name == "random" || defaults.maps.contains(name)) refuse("there is a map of that name already");
      if (defaults.maps.size() == kMaxMaps) refuse(fmt::format("a server offers at most {} maps", kMaxMaps));
      defaults.maps.emplace(name, std::make_shared<Map>(load_map_file(file)));
    } catch (const std::invalid_argument& fault) {
      skipped.emplace_back(fault.what());
    }
  }
  return skipped;
}

}  // namespace snakepit::server
