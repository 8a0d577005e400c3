// What clients are shown of leagues. The caller holds the transaction.
#pragma once

#include "server/store/leagues/leagues.hpp"

namespace snakepit::server {

// Its current name, a built-in bot's, or "(gone)".
std::string name_of_author(Sql& sql, PlayerId player);

pb::BotStanding standing_of(const LeagueEntry& entry);
// Best first, and ranked. Equal ratings share a rank.
void rank_standings(google::protobuf::RepeatedPtrField<pb::BotStanding>& standings);

// Without standings, members, recent games and past rounds.
pb::League league_summary(Sql& sql, const StoredLeague& league, PlayerId asker);
pb::League league_page(Sql& sql, const StoredLeague& league, PlayerId asker);
// Nothing if the player has no bot there.
std::optional<pb::BotPage> bot_page(Sql& sql, const StoredLeague& league, PlayerId player, PlayerId asker);

// Whether the asker may see that bot's source, prints and errors.
inline bool may_read_bot(const StoredLeague& league, PlayerId author, PlayerId asker) {
  return asker != 0 && (asker == author || asker == league.owner);
}

}  // namespace snakepit::server
