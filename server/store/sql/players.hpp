// The tables of players, credentials and codes, in either database. The caller holds the transaction.
#pragma once

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

// `now` is called only when the time is needed, since it may be a query.
void with_player_table(Sql& sql, const std::function<WallClock::time_point()>& now,
                       const std::function<void(PlayerTable&)>& body);

int count_rooms_owned(Sql& sql, PlayerId player);

// Deletes expired codes, and a bounded number of made-up names that own nothing and have gone unused. Returns
// whether there may be more.
bool drop_lapsed_players(Sql& sql, WallClock::time_point now);

// Ends the migration to player ids. Scores whose name had been released have a player with no credentials,
// and this gives that player the name back if it is still free, so that the operator can give it a recovery
// code.
void name_unnamed_players(Sql& sql);

}  // namespace snakepit::server
