// A brain that is a web server written for Battlesnake.
#pragma once

#include "client/bot/brain.hpp"

namespace snakepit::client::bot {

// Throws std::invalid_argument for what is not a URL. One that does not answer is a fault on waking.
Breed battlesnake_breed(std::string_view url);

}  // namespace snakepit::client::bot
