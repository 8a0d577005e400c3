// The command line that `snakepit` and `snakepit-gui` share.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "client/cli/credentials.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit::client {

// What to do first. The default is the title screen of the last server.
struct Launch {
  std::optional<Address> address;
  std::string name;
  std::string room;
  bool watch = false;
  std::shared_ptr<const pb::RoomSettings> settings;  // Null if no flag set one.
  std::optional<std::filesystem::path> replay;
  Access access;
  std::string answer;  // To --help or --version: print it and do nothing else.

  bool joins() const { return !room.empty() || watch || settings != nullptr; }
};

// Throws std::invalid_argument with a line that says what to type.
Launch parse_command_line(const std::string& program, int argc, const char* const* argv);

}  // namespace snakepit::client
