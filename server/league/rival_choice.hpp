// Which league games tell most, and when a bot has played enough of them.
#pragma once

#include "server/store/leagues/results.hpp"

namespace snakepit::server {

// Whether its rating is known well enough, or as well as it will be.
bool has_settled(const LeagueEntry& bot);

// How many of its jobs may be queued at once: enough to keep the workers busy, and few enough that each is
// chosen by a recent rating.
int jobs_to_queue(const LeagueEntry& bot, std::size_t seats, int workers);

// The `count` rivals whose games tell most for their time. They are marked as met, so the next call spreads
// out.
std::vector<PlayerId> choose_rivals(const LeagueEntry& bot, std::vector<RatedRival>& rivals,
                                    std::size_t count);

}  // namespace snakepit::server
