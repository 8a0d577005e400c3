// What an administrator's commands do to the tables. The caller holds the transaction.
#pragma once

#include "server/store/sql/scores.hpp"

namespace snakepit::server {

// Adds or lifts a ban, or removes a score. Returns whether anything changed.
bool apply_to_tables(Sql& sql, const saved::AdminCommand& command, WallClock::time_point now);
std::vector<saved::AdminCommand> read_bans(Sql& sql);

}  // namespace snakepit::server
