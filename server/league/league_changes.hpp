// What members and owners may do to a league. The caller holds the transaction, and each call may throw
// Refusal.
#pragma once

#include "server/store/leagues/leagues.hpp"

namespace snakepit::server {

StoredLeague make_league(Sql& sql, const pb::NewLeague& request, PlayerId owner, WallClock::time_point now);

// Returns whether the player is still a member.
bool change_league(Sql& sql, StoredLeague& league, const pb::ChangeLeague& request, PlayerId player,
                   WallClock::time_point now);

void require_may_submit(Sql& sql, const StoredLeague& league, PlayerId player, WallClock::time_point now);
// After its trial. Returns its version, or 0 if the trial had an error.
std::uint32_t enter_script(Sql& sql, StoredLeague& league, PlayerId player, std::string_view source,
                           const pb::BotGame& trial, WallClock::time_point now);

}  // namespace snakepit::server
