// The versions of each player's script. The caller holds the transaction.
#pragma once

#include "server/store/sql/sql.hpp"
#include "snakepit/v1/league.pb.h"

namespace snakepit::server {

constexpr int kMaxVersionsOfAPlayer = 1000;
constexpr std::int64_t kMaxScriptBytesOfAPlayer = std::int64_t{8} << 20;

// Returns its number, which is the old one if the player has stored this source before. Throws
// std::invalid_argument with a sentence at a limit.
std::uint32_t save_script(Sql& sql, PlayerId player, std::string_view source, WallClock::time_point now);
std::optional<pb::ScriptVersion> read_script(Sql& sql, PlayerId player, std::uint32_t number);
void list_scripts(Sql& sql, PlayerId player, pb::LeagueList& list);
// Throws std::invalid_argument with a sentence if it is in a league.
void delete_script(Sql& sql, PlayerId player, std::uint32_t number);
std::int64_t script_bytes_stored(Sql& sql);

}  // namespace snakepit::server
