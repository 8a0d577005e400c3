#include "server/league/game_counter.hpp"

#include "server/league/rival_choice.hpp"
#include "server/store/leagues/kept_games.hpp"

namespace snakepit::server {
namespace {

void count_death(pb::BotTally& tally, pb::Cause cause) {
  auto& deaths = *tally.mutable_deaths();
  const auto known =
      std::find_if(deaths.begin(), deaths.end(), [cause](const auto& one) { return one.cause() == cause; });
  pb::DeathCount& count = known != deaths.end() ? *known : *deaths.Add();
  count.set_cause(cause);
  count.set_count(count.count() + 1);
}

}  // namespace

void GameCounter::count(const PlayedJob& played) {
  const StoredJob& job = played.job->stored;
  if (!take_job_off(sql_, job.id)) return;
  const std::vector<PlayerId>& players = played.job->lineup.players;
  for (const PlayerId player : players) {
    const BotKey key{job.league, player};
    if (!bots_.contains(key)) {
      if (std::optional<LeagueEntry> entry = entry_of(sql_, job.league, player))
        bots_[key] = std::move(*entry);
    }
    if (const auto bot = bots_.find(key); bot == bots_.end() || bot->second.entered > job.revision) return;
  }
  if (!leagues_.contains(job.league)) leagues_[job.league] = league_with_id(sql_, job.league).value();
  if (StoredLeague& league = leagues_[job.league]; league.phase == pb::LEAGUE_PHASE_FINAL)
    league.final.played += std::ssize(played.records);
  for (std::size_t game = 0; game < played.records.size(); ++game) {
    for (std::size_t seat = 0; seat < played.job->pairings[game].entries.size(); ++seat)
      count_side(played, game, static_cast<SeatId>(seat));
  }
  to_rate_.insert({job.league, job.player});
}

void GameCounter::count_side(const PlayedJob& played, std::size_t game, SeatId seat) {
  const Lineup& lineup = played.job->lineup;
  const contest::Pairing& pairing = played.job->pairings[game];
  const std::vector<contest::Side>& sides = played.records[game].outcome.sides;
  const contest::Side& own = sides[seat];
  const BotKey key{played.job->stored.league, lineup.players[pairing.entries[seat]]};
  bool shared = false;
  for (std::size_t other = 0; other < sides.size(); ++other) {
    if (other == seat) continue;
    records_[{key, lineup.players[pairing.entries[other]]}].count(own.place, sides[other].place);
    shared = shared || own.place == sides[other].place;
  }

  LeagueEntry& bot = bots_[key];
  pb::BotTally& tally = bot.tally;
  const bool lost = own.place > 1 || !own.fatal_error.empty();
  ++bot.games;
  bot.spent += std::chrono::ceil<Millis>(played.took / played.records.size());
  tally.set_games(tally.games() + 1);
  if (!lost) shared ? tally.set_draws(tally.draws() + 1) : tally.set_wins(tally.wins() + 1);
  if (!own.fatal_error.empty()) {
    tally.set_failures(tally.failures() + 1);
    *tally.mutable_error() = problem_in(own.fatal_error);
  } else if (own.death != Cause::None) {
    count_death(tally, static_cast<pb::Cause>(own.death));
  }

  // One of each kind at a time, so that those that are kept differ.
  if (!played.records[game].replay.empty() && offered_.insert({key, lost}).second &&
      make_room_for_game(sql_, key.first, key.second, lost, now_)) {
    keep_game(sql_, key.first, game_for(lineup, pairing, played.records[game], seat, true), lost, now_);
  }
}

// Only the bot that a job was for is rated here. Its rivals move little, and wait for the next fit.
void GameCounter::finish() {
  for (const auto& [pair, record] : records_)
    add_to_record(sql_, pair.first.first, pair.first.second, pair.second, record);
  for (auto& [key, bot] : bots_) {
    if (to_rate_.contains(key)) bot.rating = rate_bot(sql_, bot, leagues_[key.first].seats());
    bot.settled = bot.settled || has_settled(bot);
    save_results(sql_, bot);
  }
  for (auto& [id, league] : leagues_) {
    schedule_fit(sql_, league, now_);
    save_league(sql_, league);
  }
}

}  // namespace snakepit::server
