// What bots have done against each other, and their ratings. The caller holds the transaction.
#pragma once

#include <map>

#include "server/store/leagues/leagues.hpp"

namespace snakepit::server {

struct RatedRival {
  LeagueEntry entry;
  contest::HeadToHead record;  // Of the bot that asks, against this one.
};

// The bots that need games and have taken least time, in all leagues.
std::vector<LeagueEntry> unsettled_bots(Sql& sql, int most);
// Up to `each_way` above it and as many below.
std::vector<RatedRival> nearest_rivals(Sql& sql, const LeagueEntry& bot, int each_way);
// Its rating, if its rivals keep theirs.
contest::Rating rate_bot(Sql& sql, const LeagueEntry& bot, std::size_t seats);
// By index in `bots`, which is sorted by player.
std::vector<std::vector<contest::Rivalry>> read_rivalries(Sql& sql, LeagueId league,
                                                          std::span<const LeagueEntry> bots);

// To the one player's row. The rival's needs a call too.
void add_to_record(Sql& sql, LeagueId league, PlayerId player, PlayerId rival,
                   const contest::HeadToHead& record);
// Its rating, games, time, tally and whether it is settled.
void save_results(Sql& sql, const LeagueEntry& bot);
// Its rating, games and whether it is settled, unless it has changed version or played since it was read. A
// rating that has moved is added to its history.
void save_fit(Sql& sql, const LeagueEntry& bot, std::int64_t games_when_read, WallClock::time_point now);

// Forgets all results, and voids the games that are queued.
void clear_results(Sql& sql, StoredLeague& league);
void save_final_standing(Sql& sql, const StoredLeague& league, const pb::BotStanding& standing);

// The leagues whose deadline has passed, and those that are playing their round robin.
std::vector<LeagueId> leagues_past_deadline(Sql& sql, WallClock::time_point now);
// 0 if there is none.
LeagueId league_due_for_a_fit(Sql& sql, WallClock::time_point now);

}  // namespace snakepit::server
