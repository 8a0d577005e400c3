#include "client/app/profile_check.hpp"

#include <fmt/format.h>

#include "client/ui/key_map.hpp"
#include "common/base/spelling.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {

std::vector<std::string> unknown_profile_keys(const Profile& profile) {
  std::vector<std::string> known{"name", "server", "colour", "pattern", "chat", "look", "sound"};
  const KeyMap asks_for_each_key([&known](std::string_view key) {
    known.emplace_back(key);
    return std::string();
  });
  std::vector<std::string> lines;
  for (const TomlValue& entry : profile.entries()) {
    const std::string key = ascii_lower(entry.key);
    // Stored profiles may have "link" and "secret" for a server.
    const bool of_a_server = key.starts_with("player ") || key.starts_with("tls ") ||
                             key.starts_with("link ") || key.starts_with("secret ");
    if (of_a_server || std::find(known.begin(), known.end(), key) != known.end()) continue;
    const Spelling spelling = nearest(key, known);
    lines.push_back(
        printable(fmt::format("{}: {} is not a setting, and is ignored.{}", entry.place, in_quotes(entry.key),
                              spelling.close ? fmt::format(" Did you mean '{}'?", spelling.word) : "")));
  }
  return lines;
}

}  // namespace snakepit::client
