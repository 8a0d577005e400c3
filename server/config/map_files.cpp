#include "server/config/map_files.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>
#include <set>

#include "common/base/text.hpp"
#include "common/protocol/map_id.hpp"

namespace snakepit::server {
namespace {

std::set<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code gone;
    if (entry->is_regular_file(gone) && !entry->path().filename().string().starts_with('.'))
      files.insert(entry->path());
  }
  if (error)
    throw std::invalid_argument(
        fmt::format("cannot read the maps in {}: {}. Name a folder.", folder.string(), error.message()));
  return files;
}

}  // namespace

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
  std::vector<std::string> skipped;
  for (const std::filesystem::path& file : files_in(folder)) {
    const auto refuse = [&](const std::string& why) {
      throw std::invalid_argument(file.string() + ": " + why);
    };
    try {
      const CheckedName checked = check_name(file.stem().string(), kRoomNameLimit);
      const std::string name = name_key(checked.name);
      if (!checked.problem.empty()) refuse("the name " + checked.problem);
      if (name.starts_with(kSharedMapPrefix)) refuse("only a shared map's name starts with map:");
      if (name == "random" || defaults.maps.contains(name)) refuse("there is a map of that name already");
      if (defaults.maps.size() == kMaxMaps) refuse(fmt::format("a server offers at most {} maps", kMaxMaps));
      defaults.maps.emplace(name, std::make_shared<Map>(load_map_file(file)));
    } catch (const std::invalid_argument& fault) {
      skipped.emplace_back(fault.what());
    }
  }
  return skipped;
}

std::vector<std::string> reload_maps(NamedMaps& maps, const std::filesystem::path& folder,
                                     const std::vector<std::string>& needed) {
  RoomDefaults fresh = built_in_defaults();
  std::vector<std::string> lines = add_maps(fresh, folder);
  for (std::string& line : lines) line.insert(0, "passing over ");
  std::set<std::string> wanted;
  for (const std::string& name : needed) wanted.insert(name_key(name));
  for (const std::filesystem::path& file : files_in(folder)) wanted.insert(name_key(file.stem().string()));
  for (const auto& [name, map] : maps) {
    if (wanted.contains(name) && fresh.maps.emplace(name, map).second)
      lines.push_back(fmt::format("the map {} stays as it was", name));
  }
  maps = std::move(fresh.maps);
  return lines;
}

}  // namespace snakepit::server
