// Fits all of a league's ratings together, and ends its round once the round robin is played.
#pragma once

#include "server/league/league_store.hpp"

namespace snakepit::server {

// Of the league that has waited longest, if any is due. The reading and the arithmetic hold up no commit.
// Returns whether there was one.
bool fit_next_league(LeagueStore& store);

}  // namespace snakepit::server
