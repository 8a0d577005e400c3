#include "server/store/leagues/pages.hpp"

#include <algorithm>
#include <cmath>

#include "common/protocol/framing.hpp"
#include "server/store/leagues/kept_games.hpp"
#include "server/store/leagues/scripts.hpp"

namespace snakepit::server {
namespace {

constexpr int kRoundsShown = 10;

std::string author_named(PlayerId player, std::string_view stored_name) {
  if (is_built_in(player)) return std::string(kBuiltInEntries[player - 1]);
  return std::string(stored_name.empty() ? "(gone)" : stored_name);
}

// A banned player's bot plays on, so that no rating moves, but is not shown.
google::protobuf::RepeatedPtrField<pb::BotStanding> read_standings(Sql& sql, const StoredLeague& league) {
  google::protobuf::RepeatedPtrField<pb::BotStanding> standings;
  for (Rows rows = sql.run("SELECT " SNAKEPIT_ENTRY_COLUMNS R"sql(, name
         FROM league_entries AS e LEFT JOIN players ON id = player
         WHERE league = ? AND version > 0 AND player NOT IN (SELECT player FROM banned_players))sql",
                           league.id);
       rows.next();) {
    const LeagueEntry entry = entry_in(rows);
    const bool sits_out =
        league.phase != pb::LEAGUE_PHASE_OPEN && is_built_in(entry.player) && entry.games == 0;
    if (sits_out) continue;
    (*standings.Add() = standing_of(entry)).set_name(author_named(entry.player, rows.bytes(kEntryColumns)));
  }
  rank_standings(standings);
  return standings;
}

void read_members(Sql& sql, LeagueId league, pb::League& page) {
  for (Rows rows = sql.run("SELECT " SNAKEPIT_ENTRY_COLUMNS R"sql(, name, submitted_at, refused
         FROM league_entries AS e JOIN players ON id = player WHERE league = ? ORDER BY name_key)sql",
                           league);
       rows.next();) {
    const LeagueEntry entry = entry_in(rows);
    pb::LeagueMember& member = *page.add_members();
    member.set_player(entry.player);
    member.set_name(std::string(rows.bytes(kEntryColumns)));
    member.set_version(entry.version);
    member.set_submitted_unix(rows.number(kEntryColumns + 1));
    member.set_blocked(entry.blocked);
    if (const std::string_view refused = rows.bytes(kEntryColumns + 2); !refused.empty())
      parse(refused, *member.mutable_refused());
    if (entry.tally.has_error()) *member.mutable_error() = entry.tally.error();
  }
}

void read_rounds(Sql& sql, const StoredLeague& league, pb::League& page) {
  const std::int64_t last = league.round - (league.phase == pb::LEAGUE_PHASE_ENDED ? 0 : 1);
  pb::FinalTable* table = nullptr;
  for (Rows rows = sql.run(R"sql(
         SELECT round, deadline, seed, games_a_pair, standing, name FROM league_finals LEFT JOIN players ON id = player
         WHERE league = ? AND round > ? ORDER BY round)sql",
                           league.id, last - kRoundsShown);
       rows.next();) {
    if (table == nullptr || table->round() != rows.number(0)) table = page.add_rounds();
    table->set_round(rows.number(0));
    table->set_deadline_unix(rows.number(1));
    table->set_seed(rows.number(2));
    table->set_games(rows.number(3));
    pb::BotStanding& standing = *table->add_standings();
    parse(rows.bytes(4), standing);
    standing.set_name(author_named(standing.player(), rows.bytes(5)));
  }
  for (pb::FinalTable& round : *page.mutable_rounds()) {
    std::sort(round.mutable_standings()->begin(), round.mutable_standings()->end(),
              [](const auto& a, const auto& b) {
                return std::pair(a.rank(), a.name()) < std::pair(b.rank(), b.name());
              });
  }
}

void read_history(Sql& sql, LeagueId league, PlayerId player, pb::BotPage& page) {
  for (Rows rows = sql.run("SELECT rated_at, version, rating, margin FROM league_ratings "
                           "WHERE league = ? AND player = ? ORDER BY rated_at",
                           league, player);
       rows.next();) {
    pb::RatingPoint& point = *page.add_history();
    point.set_at_unix(rows.number(0));
    point.set_version(rows.number(1));
    point.set_rating(std::lround(rows.real(2).value_or(0)));
    point.set_margin(std::lround(rows.real(3).value_or(0)));
  }
}

void read_rivals(Sql& sql, LeagueId league, PlayerId player, pb::BotPage& page) {
  for (Rows rows = sql.run(R"sql(
         SELECT rival, name, above, level, below FROM league_records AS r
           JOIN league_entries AS e ON e.league = r.league AND e.player = rival LEFT JOIN players ON id = rival
         WHERE r.league = ? AND r.player = ? AND rival NOT IN (SELECT player FROM banned_players)
         ORDER BY rating DESC)sql",
                           league, player);
       rows.next();) {
    pb::RivalRecord& rival = *page.add_rivals();
    rival.set_player(rows.number(0));
    rival.set_name(author_named(rival.player(), rows.bytes(1)));
    rival.set_above(rows.number(2));
    rival.set_level(rows.number(3));
    rival.set_below(rows.number(4));
  }
}

}  // namespace

std::string name_of_author(Sql& sql, PlayerId player) {
  Rows row = sql.run(
      "SELECT name FROM players WHERE id = ?1 AND ?1 NOT IN (SELECT player FROM banned_players)", player);
  return author_named(player, row.next() ? row.bytes(0) : "");
}

pb::BotStanding standing_of(const LeagueEntry& entry) {
  pb::BotStanding standing;
  standing.set_player(entry.player);
  standing.set_built_in(is_built_in(entry.player));
  standing.set_version(entry.version);
  standing.set_rating(std::lround(entry.rating.value));
  standing.set_margin(std::lround(entry.rating.margin));
  standing.set_settled(entry.settled);
  pb::BotTally& tally = *standing.mutable_tally() = entry.tally;
  tally.clear_deaths();
  tally.clear_error();
  return standing;
}

void rank_standings(google::protobuf::RepeatedPtrField<pb::BotStanding>& standings) {
  const auto key = [](const pb::BotStanding& bot) {
    return std::pair(bot.tally().games() > 0, bot.rating());
  };
  std::sort(standings.pointer_begin(), standings.pointer_end(), [&](const auto* a, const auto* b) {
    return key(*a) != key(*b) ? key(*a) > key(*b) : a->name() < b->name();
  });
  for (int place = 0; place < standings.size(); ++place) {
    const bool tied = place > 0 && key(standings[place]) == key(standings[place - 1]);
    standings[place].set_rank(tied ? standings[place - 1].rank() : place + 1);
  }
}

pb::League league_summary(Sql& sql, const StoredLeague& league, PlayerId asker) {
  const std::optional<LeagueEntry> own = entry_of(sql, league.id, asker);
  pb::League page;
  page.set_code(league.code);
  page.set_revision(league.revision);
  page.set_name(league.name);
  if (league.owner != 0) page.set_owner(name_of_author(sql, league.owner));
  page.set_owned(asker != 0 && asker == league.owner);
  page.set_joined(own.has_value());
  page.set_own_version(own ? own->version : 0);
  (*page.mutable_settings() = league.settings).clear_map_text();
  page.set_round(league.round);
  page.set_phase(league.phase);
  page.set_deadline_unix(league.deadline);
  page.set_final_games(league.final.games);
  page.set_final_games_played(league.final.played);
  page.set_resting(league.phase != pb::LEAGUE_PHASE_FINAL && league.fit_at == 0 &&
                   !sql.run(R"sql(
                      SELECT 1 FROM league_entries WHERE settled = 0 AND league = ?1
                      UNION ALL SELECT 1 FROM league_jobs WHERE league = ?1 LIMIT 1)sql",
                            league.id)
                        .next());
  return page;
}

pb::League league_page(Sql& sql, const StoredLeague& league, PlayerId asker) {
  pb::League page = league_summary(sql, league, asker);
  *page.mutable_standings() = read_standings(sql, league);
  if (page.owned()) read_members(sql, league.id, page);
  *page.mutable_recent() = recent_games(sql, league.id);
  read_rounds(sql, league, page);
  return page;
}

std::optional<pb::BotPage> bot_page(Sql& sql, const StoredLeague& league, PlayerId player, PlayerId asker) {
  const auto standings = read_standings(sql, league);
  const auto standing = std::find_if(standings.begin(), standings.end(),
                                     [player](const auto& bot) { return bot.player() == player; });
  const std::optional<LeagueEntry> entry = entry_of(sql, league.id, player);
  if (standing == standings.end() || !entry) return std::nullopt;
  pb::BotPage page;
  *page.mutable_standing() = *standing;
  pb::BotTally& tally = *page.mutable_standing()->mutable_tally() = entry->tally;
  if (!may_read_bot(league, player, asker)) {
    tally.clear_error();
  } else if (const auto script = read_script(sql, player, entry->version)) {
    page.set_source(script->source());
  }
  read_history(sql, league.id, player, page);
  read_rivals(sql, league.id, player, page);
  *page.mutable_games() = games_of_bot(sql, league.id, player);
  return page;
}

}  // namespace snakepit::server
