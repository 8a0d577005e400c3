// The config file's sections, and their entries as values for a table of settings.
#pragma once

#include "common/base/toml_reader.hpp"
#include "server/config/setting.hpp"

namespace snakepit::server {

struct ConfigFile {
  std::filesystem::path folder;
  TomlValue top;  // Without the rooms.
  std::vector<TomlValue> rooms;
  bool blank = false;  // There is a file, and it sets nothing.
};

// These throw std::invalid_argument with a line that starts with the place of the mistake.
ConfigFile read_config_file(const std::filesystem::path& file);

// Relative paths start from `folder`. For a room's section, `outer` is the table of the server's settings.
std::vector<GivenValue> values_in(const TomlValue& section, const std::filesystem::path& folder,
                                  const Settings& settings, const Settings& outer = {});

}  // namespace snakepit::server
