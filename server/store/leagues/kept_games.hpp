// The few games of each bot that are kept with their replays. The caller holds the transaction.
#pragma once

#include "server/store/leagues/leagues.hpp"

namespace snakepit::server {

using BotGames = google::protobuf::RepeatedPtrField<pb::BotGame>;

// A bot keeps a few losses and a few other games, and replaces none that is under a minute old. Returns
// whether there is room for one more of that kind, after making it if need be.
bool make_room_for_game(Sql& sql, LeagueId league, PlayerId player, bool lost, WallClock::time_point now);
// As the game of the bot in its `seat`.
void keep_game(Sql& sql, LeagueId league, pb::BotGame game, bool lost, WallClock::time_point now);

// These give each side its author's current name. The first two leave out all that is private, and the
// replay.
BotGames recent_games(Sql& sql, LeagueId league);
BotGames games_of_bot(Sql& sql, LeagueId league, PlayerId player);
std::optional<pb::BotGame> read_game(Sql& sql, LeagueId league, std::uint64_t id);

// The oldest games of the leagues that store most, a bounded number, while all together take more than this.
std::vector<std::int64_t> games_over_budget(Sql& sql, std::int64_t most_bytes);
void drop_game(Sql& sql, std::int64_t id);

}  // namespace snakepit::server
