#include "server/store/leagues/leagues.hpp"

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"

namespace snakepit::server {
namespace {

constexpr int kMaxLeagues = 10'000;
constexpr int kMaxLeaguesOwned = 20;
constexpr int kMaxLeaguesJoined = 100;
constexpr int kMaxMembersOfOpen = 5000;
constexpr int kMaxMembersOfOthers = 200;
// A fit takes time in proportion to the league's size.
constexpr int kBotsForASecondBetweenFits = 100;

std::vector<StoredLeague> leagues_in(Rows rows) {
  std::vector<StoredLeague> leagues;
  while (rows.next()) {
    StoredLeague league{
        .id = rows.number(0),
        .code = std::string(rows.bytes(1)),
        .name = std::string(rows.bytes(2)),
        .owner = static_cast<PlayerId>(rows.number(4)),
        .round = rows.number(6),
        .phase = static_cast<pb::LeaguePhase>(rows.number(7)),
        .deadline = rows.number(8),
        .revision = rows.number(9),
        .fit_at = rows.number(10),
        .final = {rows.number(11), rows.number(12), rows.number(13), rows.number(14), rows.number(15)}};
    parse(rows.bytes(5), league.settings);
    if (league.id == kOpenLeague) {
      league.settings.set_mode("duel");
      league.settings.set_seats(2);
    }
    leagues.push_back(std::move(league));
  }
  return leagues;
}

std::optional<StoredLeague> first_league_in(Rows rows) {
  std::vector<StoredLeague> leagues = leagues_in(std::move(rows));
  return leagues.empty() ? std::nullopt : std::optional(std::move(leagues.front()));
}

std::int64_t members_in(Sql& sql, LeagueId league) {
  return sql.number("SELECT count(*) FROM league_entries WHERE league = ? AND player > 6", league);
}

}  // namespace

LeagueEntry entry_in(const Rows& row) {
  LeagueEntry entry{row.number(0),
                    static_cast<PlayerId>(row.number(1)),
                    static_cast<std::uint32_t>(row.number(2)),
                    row.number(3),
                    row.number(4) != 0,
                    {row.real(5).value_or(0), row.real(6).value_or(0)},
                    row.number(7),
                    Millis(row.number(8)),
                    row.number(9) != 0};
  parse(row.bytes(10), entry.tally);
  return entry;
}

void lock_leagues(Sql& sql) { sql.run("UPDATE leagues SET round = round WHERE id = ?", kOpenLeague); }

std::optional<StoredLeague> league_with_id(Sql& sql, LeagueId league) {
  return first_league_in(sql.run("SELECT * FROM leagues WHERE id = ?", league));
}

std::optional<StoredLeague> league_with_code(Sql& sql, const std::string& code) {
  return first_league_in(sql.run("SELECT * FROM leagues WHERE code = ?", code));
}

std::vector<StoredLeague> leagues_of(Sql& sql, PlayerId player) {
  return leagues_in(sql.run(R"sql(
    SELECT * FROM leagues WHERE id IN (SELECT league FROM league_entries WHERE player = ? UNION SELECT 1)
    ORDER BY owner <> 0, name_key, id)sql",
                            player));
}

void add_league(Sql& sql, const StoredLeague& league) {
  if (sql.number("SELECT count(*) FROM leagues WHERE owner = ?", league.owner) >= kMaxLeaguesOwned)
    throw std::invalid_argument(
        fmt::format("A player may own {} leagues. Delete one first.", kMaxLeaguesOwned));
  if (sql.number("SELECT count(*) FROM leagues") >= kMaxLeagues)
    throw std::invalid_argument(fmt::format("This server has its {} leagues.", kMaxLeagues));
  add_member(sql, league, league.owner);
  sql.run("INSERT INTO leagues VALUES (?, ?, ?, ?, ?, ?, 1, 1, ?, 1, 0, 0, 0, 0, 0, 0)", league.id,
          league.code, league.name, name_key(league.name), league.owner,
          Blob{league.settings.SerializeAsString()}, league.deadline);
  for (PlayerId player = 1; is_built_in(player); ++player)
    sql.run("INSERT INTO league_entries (league, player, version) VALUES (?, ?, 1)", league.id, player);
}

void save_league(Sql& sql, StoredLeague& league) {
  const StoredLeague::Final& final = league.final;
  sql.run(R"sql(
    UPDATE leagues SET round = ?, phase = ?, deadline = ?, revision = ?, fit_at = ?, final_seed = ?,
      final_games_a_pair = ?, final_games = ?, final_queued = ?, final_played = ? WHERE id = ?)sql",
          league.round, league.phase, league.deadline, ++league.revision, league.fit_at, final.seed,
          final.games_a_pair, final.games, final.queued, final.played, league.id);
}

void schedule_fit(Sql& sql, StoredLeague& league, WallClock::time_point now) {
  if (league.fit_at == 0)
    league.fit_at = unix_seconds(now) + 1 + members_in(sql, league.id) / kBotsForASecondBetweenFits;
}

void delete_league(Sql& sql, LeagueId league) {
  for (const char* statement :
       {"DELETE FROM leagues WHERE id = ?", "DELETE FROM league_entries WHERE league = ?",
        "DELETE FROM league_records WHERE league = ?", "DELETE FROM league_ratings WHERE league = ?",
        "DELETE FROM league_jobs WHERE league = ?", "DELETE FROM league_games WHERE league = ?",
        "DELETE FROM league_finals WHERE league = ?"}) {
    sql.run(statement, league);
  }
}

std::optional<LeagueEntry> entry_of(Sql& sql, LeagueId league, PlayerId player) {
  Rows row =
      sql.run("SELECT " SNAKEPIT_ENTRY_COLUMNS " FROM league_entries AS e WHERE league = ? AND player = ?",
              league, player);
  return row.next() ? std::optional(entry_in(row)) : std::nullopt;
}

std::vector<LeagueEntry> bots_in(Sql& sql, LeagueId league) {
  std::vector<LeagueEntry> bots;
  for (Rows rows = sql.run("SELECT " SNAKEPIT_ENTRY_COLUMNS
                           " FROM league_entries AS e WHERE league = ? AND version > 0 ORDER BY player",
                           league);
       rows.next();) {
    bots.push_back(entry_in(rows));
  }
  return bots;
}

void add_member(Sql& sql, const StoredLeague& league, PlayerId player) {
  if (entry_of(sql, league.id, player)) return;
  if (const int most = league.id == kOpenLeague ? kMaxMembersOfOpen : kMaxMembersOfOthers;
      members_in(sql, league.id) >= most) {
    throw std::invalid_argument(fmt::format("That league has its {} members.", most));
  }
  if (sql.number("SELECT count(*) FROM league_entries WHERE player = ?", player) >= kMaxLeaguesJoined)
    throw std::invalid_argument(
        fmt::format("A player may be in {} leagues. Leave one first.", kMaxLeaguesJoined));
  sql.run("INSERT INTO league_entries (league, player) VALUES (?, ?)", league.id, player);
}

void set_blocked(Sql& sql, LeagueId league, PlayerId player, bool blocked) {
  sql.run("UPDATE league_entries SET blocked = ? WHERE league = ? AND player = ?", blocked, league, player);
}

void set_refusal(Sql& sql, LeagueId league, PlayerId player, const pb::ScriptProblem& problem) {
  sql.run("UPDATE league_entries SET refused = ? WHERE league = ? AND player = ?",
          Blob{problem.SerializeAsString()}, league, player);
}

void set_bot(Sql& sql, StoredLeague& league, PlayerId player, std::uint32_t version,
             WallClock::time_point now) {
  sql.run(R"sql(
    DELETE FROM league_records WHERE league = ?1 AND rival = ?2
      AND player IN (SELECT rival FROM league_records WHERE league = ?1 AND player = ?2))sql",
          league.id, player);
  sql.run("DELETE FROM league_records WHERE league = ? AND player = ?", league.id, player);
  sql.run("DELETE FROM league_games WHERE league = ? AND player = ?", league.id, player);
  if (league.phase == pb::LEAGUE_PHASE_FINAL) league.phase = pb::LEAGUE_PHASE_OPEN;
  schedule_fit(sql, league, now);
  save_league(sql, league);
  // The rating stays, as a first guess of whom to play.
  sql.run(R"sql(
    UPDATE league_entries SET version = ?3, entered = ?4, submitted_at = ?5, margin = 1000, charted = NULL, games = 0,
      spent_ms = 0, settled = ?6, tally = NULL WHERE league = ?1 AND player = ?2)sql",
          league.id, player, version, league.revision, version == 0 ? 0 : unix_seconds(now), version == 0);
}

void remove_member(Sql& sql, StoredLeague& league, PlayerId player, WallClock::time_point now) {
  if (const auto entry = entry_of(sql, league.id, player); entry && entry->version != 0)
    set_bot(sql, league, player, 0, now);
  sql.run("DELETE FROM league_entries WHERE league = ? AND player = ?", league.id, player);
  sql.run("DELETE FROM league_ratings WHERE league = ? AND player = ?", league.id, player);
  save_league(sql, league);
}

void erase_from_leagues(Sql& sql, PlayerId player, WallClock::time_point now) {
  lock_leagues(sql);
  for (StoredLeague& league : leagues_of(sql, player))
    league.owner == player ? delete_league(sql, league.id) : remove_member(sql, league, player, now);
  sql.run("DELETE FROM league_finals WHERE player = ?", player);
  sql.run("DELETE FROM scripts WHERE player = ?", player);
}

}  // namespace snakepit::server
