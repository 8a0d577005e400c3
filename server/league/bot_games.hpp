// From a request or a league to a contest's game, and from its record to what a client may see.
#pragma once

#include "common/contest/contest_game.hpp"
#include "server/store/leagues/leagues.hpp"

namespace snakepit::server {

constexpr int kMaxBotGameTicks = 2000;

// Only the settings that a league or a run may choose. Throws std::invalid_argument with a sentence.
pb::RoomSettings bot_game_settings(const pb::RoomSettings& asked, std::size_t seats);

// Throws std::invalid_argument with a sentence if it is no text, or too long.
script::ScriptFile script_from(std::string source);
// The bot that a league has for this entry, unless its script has gone.
std::optional<contest::BotType> bot_of(Sql& sql, const LeagueEntry& entry);

// The bots of one or more games.
struct Lineup {
  contest::Contest contest;
  std::vector<PlayerId> players;  // By entry.

  explicit Lineup(const pb::RoomSettings& settings, int max_ticks = kMaxBotGameTicks);
  void add(PlayerId player, std::string name, contest::BotType bot);
};

// What a league's stored games call an entry. They hold no real name, so none outlives a rename.
std::string stand_in_name(std::size_t entry);

pb::ScriptProblem problem_in(std::string_view line);

// As the author of the bot in `seat` may see it.
pb::BotGame game_for(const Lineup& lineup, const contest::Pairing& pairing, const contest::GameRecord& record,
                     SeatId seat, bool with_replay);

// Gives a stored game's replay the names of its sides. Its prints and errors go, unless `keeps_private`.
void prepare_stored_game(pb::BotGame& game, bool keeps_private);

// The messages of a replay file. Empty if it is not one.
std::string_view stream_of(std::string_view replay, pb::ReplayHeader& header);

}  // namespace snakepit::server
