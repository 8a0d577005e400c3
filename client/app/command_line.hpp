// The command line that `snakepit` and `snakepit-gui` share.
#pragma once

#include "client/ui/options.hpp"

namespace snakepit::client {

// Throws std::invalid_argument with a line that says what to type.
Launch parse_command_line(const std::string& program, int argc, const char* const* argv);

// A client's main(): parses the command line, runs `play`, and turns an exception into a status and a line.
Exit run_client(const std::string& program, int argc, const char* const* argv,
                const std::function<Exit(const Launch&)>& play);

}  // namespace snakepit::client
