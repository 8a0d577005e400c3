// snakepit-bot submit: enters a script in a league.
#pragma once

#include <string>

#include "client/session/destination.hpp"

namespace snakepit::client::bot::submit {

struct SubmitOptions {
  Destination server;
  std::string file;
  std::string name;  // If empty, it is made from the file's.
  std::string league;
};

// Throws a std::exception of one line unless the script is accepted.
void run(const SubmitOptions& options);

}  // namespace snakepit::client::bot::submit
