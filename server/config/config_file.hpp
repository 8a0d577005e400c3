// The TOML file as keys and values with their lines, and as values for a table of settings.
#pragma once

#include "server/config/setting.hpp"

namespace snakepit::server {

struct Section {
  struct Entry {
    enum class Type { Text, Whole, Truth, Table, Other };

    std::string key;
    Type type = Type::Other;
    std::string text;
    std::string place;  // "pit.toml:3".
  };

  std::string place;
  std::filesystem::path folder;  // Of the file.
  std::vector<Entry> entries;    // In the file's order.
};

struct ConfigFile {
  Section top;
  std::vector<Section> rooms;
  bool blank = false;  // There is a file, and it sets nothing.
};

// These throw std::invalid_argument with a line that starts with the place of the mistake.
ConfigFile read_config_file(const std::filesystem::path& file);

// Relative paths become relative to the file. `outer` is the table of the file's top, for a room's section.
std::vector<Given> values_in(const Section& section, const Settings& settings, const Settings& outer = {});

}  // namespace snakepit::server
