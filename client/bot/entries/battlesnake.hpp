// A controller that asks a web server written for Battlesnake.
#pragma once

#include "common/contest/controller.hpp"

namespace snakepit::client::bot::entries {

// Throws std::invalid_argument for a bad URL. A server that does not answer is reported by start().
contest::BotType battlesnake_bot(std::string_view url);

}  // namespace snakepit::client::bot::entries
