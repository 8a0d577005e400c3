#include "server/league/league_fit.hpp"

#include <cmath>

#include "server/league/rival_choice.hpp"
#include "server/store/leagues/job_table.hpp"
#include "server/store/leagues/pages.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kBotsSavedAtOnce = 50;
constexpr double kSmallestMoveSaved = 0.5;

void end_round(Sql& sql, StoredLeague& league, const std::vector<LeagueEntry>& bots) {
  google::protobuf::RepeatedPtrField<pb::BotStanding> standings;
  for (const LeagueEntry& bot : bots) {
    if (bot.games > 0) *standings.Add() = standing_of(bot);
  }
  rank_standings(standings);
  for (const pb::BotStanding& standing : standings) save_final_standing(sql, league, standing);
  league.phase = pb::LEAGUE_PHASE_ENDED;
}

}  // namespace

bool fit_next_league(LeagueStore& store) {
  std::optional<StoredLeague> league;
  std::vector<LeagueEntry> bots;
  std::vector<std::vector<contest::Rivalry>> rivalries;
  store.read([&](Sql& sql, WallClock::time_point now) {
    if (!(league = league_with_id(sql, league_due_for_a_fit(sql, now)))) return;
    bots = bots_in(sql, league->id);
    rivalries = read_rivalries(sql, league->id, bots);
  });
  if (!league) return false;

  // Built-in bots alone have nobody to play for.
  const bool plays = league->phase == pb::LEAGUE_PHASE_OPEN && bots.size() >= league->seats() &&
                     !is_built_in(bots.back().player);
  const std::vector<contest::Rating> ratings = contest::fit_ratings(rivalries, league->seats());
  std::vector<std::pair<const LeagueEntry*, std::int64_t>> changed;  // With its games as they were read.
  for (std::size_t index = 0; index < bots.size(); ++index) {
    LeagueEntry& bot = bots[index];
    const LeagueEntry before = bot;
    bot.rating = ratings[index];
    bot.games = 0;
    for (const contest::Rivalry& rivalry : rivalries[index]) bot.games += rivalry.record.games();
    bot.games /= static_cast<std::int64_t>(league->seats() - 1);
    bot.settled = !plays || has_settled(bot);
    if (bots.size() <= kBotsSavedAtOnce || !before.settled || !bot.settled || bot.games != before.games ||
        std::abs(bot.rating.value - before.rating.value) >= kSmallestMoveSaved) {
      changed.emplace_back(&bot, before.games);
    }
  }

  for (std::size_t saved = 0; saved == 0 || saved < changed.size(); saved += kBotsSavedAtOnce) {
    const auto save = [&](Sql& sql, WallClock::time_point now) {
      std::optional<StoredLeague> current = league_with_id(sql, league->id);
      if (!current) return;
      const std::size_t end = std::min(saved + kBotsSavedAtOnce, changed.size());
      if (current->phase == league->phase) {
        for (std::size_t index = saved; index < end; ++index)
          save_fit(sql, *changed[index].first, changed[index].second, now);
      }
      if (end < changed.size()) return;
      const StoredLeague::Final& final = current->final;
      if (league->phase == pb::LEAGUE_PHASE_FINAL && current->phase == league->phase &&
          final.seed == league->final.seed && final.played == league->final.played &&
          final.queued == final.games && count_jobs(sql, league->id, 0) == 0) {
        end_round(sql, *current, bots);
      }
      current->fit_at = 0;
      if (current->revision != league->revision) schedule_fit(sql, *current, now);
      save_league(sql, *current);
    };
    store.write(save, Flush::WithNextCommit);
  }
  return true;
}

}  // namespace snakepit::server
