// What an administrator's orders do to the tables. The caller holds the transaction.
#pragma once

#include "server/store/scores.hpp"

namespace snakepit::server {

// Keeps or lifts a ban, or removes a score. Returns whether anything changed.
bool carry_out(Sql& sql, const saved::Order& order, WallClock::time_point now);
std::vector<saved::Order> read_bans(Sql& sql);

// Those in the first column that are the same name as `name`.
std::vector<std::string> spellings_of(const std::string& name, Rows names);

}  // namespace snakepit::server
