// Leagues and their members. The caller holds the transaction, and calls lock_leagues() before it writes.
#pragma once

#include <array>

#include "common/contest/rating.hpp"
#include "server/store/sql/sql.hpp"
#include "snakepit/v1/league.pb.h"

namespace snakepit::server {

using LeagueId = std::int64_t;
constexpr LeagueId kOpenLeague = 1;

// They are in every league, as the players 1 to 6.
constexpr std::array<std::string_view, 6> kBuiltInEntries{"wander", "greedy", "survivor",
                                                          "easy",   "normal", "hard"};
constexpr bool is_built_in(PlayerId player) { return player >= 1 && player <= kBuiltInEntries.size(); }

struct StoredLeague {
  LeagueId id = 0;
  std::string code;
  std::string name;
  PlayerId owner = 0;
  pb::RoomSettings settings;  // With a mode and seats.
  std::int64_t round = 1;
  pb::LeaguePhase phase = pb::LEAGUE_PHASE_OPEN;
  std::int64_t deadline = 0;  // In Unix seconds, as `fit_at` is. 0 for none.
  std::int64_t revision = 0;
  std::int64_t fit_at = 0;  // When its ratings are next fitted all together.

  // The round robin after the deadline.
  struct Final {
    std::int64_t seed = 0;
    std::int64_t games_a_pair = 0;
    std::int64_t games = 0;
    std::int64_t queued = 0;
    std::int64_t played = 0;
  } final;

  std::size_t seats() const { return settings.seats(); }
  bool takes_scripts(WallClock::time_point now) const {
    return phase == pb::LEAGUE_PHASE_OPEN && (deadline == 0 || unix_seconds(now) < deadline);
  }
};

// A row of league_entries.
struct LeagueEntry {
  LeagueId league = 0;
  PlayerId player = 0;
  std::uint32_t version = 0;  // 0 for a member with no bot.
  std::int64_t entered = 0;
  bool blocked = false;
  contest::Rating rating;
  std::int64_t games = 0;
  Millis spent{0};
  bool settled = true;
  pb::BotTally tally;
};

// The columns that entry_in() reads.
#define SNAKEPIT_ENTRY_COLUMNS \
  "e.league, e.player, version, entered, blocked, rating, margin, games, spent_ms, settled, tally"
constexpr int kEntryColumns = 11;
LeagueEntry entry_in(const Rows& row);

// One transaction at a time writes to the leagues, in the whole cluster.
void lock_leagues(Sql& sql);

std::optional<StoredLeague> league_with_id(Sql& sql, LeagueId league);
std::optional<StoredLeague> league_with_code(Sql& sql, const std::string& code);
// `open`, and then those that the player is in.
std::vector<StoredLeague> leagues_of(Sql& sql, PlayerId player);
// With its owner and the built-in bots as members. Throws std::invalid_argument with a sentence at a limit.
void add_league(Sql& sql, const StoredLeague& league);
// Also raises its revision.
void save_league(Sql& sql, StoredLeague& league);
// Asks for a fit of its ratings, sooner in a small league.
void schedule_fit(Sql& sql, StoredLeague& league, WallClock::time_point now);
void delete_league(Sql& sql, LeagueId league);

std::optional<LeagueEntry> entry_of(Sql& sql, LeagueId league, PlayerId player);
// Those with a bot, by player.
std::vector<LeagueEntry> bots_in(Sql& sql, LeagueId league);
// Does nothing for a member. Throws std::invalid_argument with a sentence at a limit.
void add_member(Sql& sql, const StoredLeague& league, PlayerId player);
void set_blocked(Sql& sql, LeagueId league, PlayerId player, bool blocked);
// Why its latest script was refused. Empty clears that.
void set_refusal(Sql& sql, LeagueId league, PlayerId player, const pb::ScriptProblem& problem);
// Replaces the member's bot, and forgets the old one's games. Version 0 leaves it with none. It saves the
// league, and a round robin that is under way starts again.
void set_bot(Sql& sql, StoredLeague& league, PlayerId player, std::uint32_t version,
             WallClock::time_point now);
// With its bot and its history. Its rows in final tables stay.
void remove_member(Sql& sql, StoredLeague& league, PlayerId player, WallClock::time_point now);

// Its scripts, bots, rows in final tables, and the leagues that it owns. This one takes the lock itself.
void erase_from_leagues(Sql& sql, PlayerId player, WallClock::time_point now);

}  // namespace snakepit::server
