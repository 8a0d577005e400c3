// For stored data: rooms that releases before 0.2.0 saved, where a player is a name.
#pragma once

#include "server/store/store.hpp"

namespace snakepit::server {

// Rewrites the checkpoint and its journal in today's format, if they are of format 1.
void upgrade_format_1(saved::Checkpoint& checkpoint, std::vector<saved::Entry>& journal);

}  // namespace snakepit::server
