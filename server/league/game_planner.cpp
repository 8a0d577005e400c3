#include "server/league/game_planner.hpp"

#include "server/league/rival_choice.hpp"

namespace snakepit::server {
namespace {

constexpr int kBotsPlannedAtOnce = 16;
constexpr int kRivalsEachWay = 24;
// As `match` plays by default, unless that makes too many.
constexpr std::size_t kFinalGamesAPair = 20;
constexpr std::size_t kMostFinalGames = 20'000;

void add_game(StoredJob& job, std::uint64_t seed, std::span<const PlayerId> players) {
  pb::BotGame& game = *job.games.add_games();
  game.set_seed(seed);
  for (const PlayerId player : players) game.add_sides()->set_player(player);
}

// The authors' bots. Built-in ones only fill seats.
std::vector<PlayerId> finalists_of(Sql& sql, const StoredLeague& league) {
  std::vector<PlayerId> players;
  for (const LeagueEntry& bot : bots_in(sql, league.id)) players.push_back(bot.player);
  const bool has_authors = !players.empty() && !is_built_in(players.back());
  if (!has_authors || players.size() < league.seats()) return {};
  while (players.size() > league.seats() && is_built_in(players.front())) players.erase(players.begin());
  return players;
}

}  // namespace

bool GamePlanner::has_work(Sql& sql, WallClock::time_point now) {
  return count_free_jobs(sql, now) > 0 || !unsettled_bots(sql, 1).empty() ||
         !leagues_past_deadline(sql, now).empty();
}

void GamePlanner::plan(Sql& sql, int jobs, WallClock::time_point now) {
  const std::vector<LeagueEntry> bots = unsettled_bots(sql, kBotsPlannedAtOnce);
  const std::vector<LeagueId> finals = leagues_past_deadline(sql, now);
  std::erase_if(round_robins_, [&](const auto& known) {
    return std::count(finals.begin(), finals.end(), known.first) == 0;
  });
  const int share = 1 + jobs / std::max(static_cast<int>(finals.size()) + (bots.empty() ? 0 : 1), 1);
  for (const LeagueId league : finals)
    jobs -= plan_final(sql, league_with_id(sql, league).value(), share, now);
  for (const LeagueEntry& bot : bots) {
    if (jobs > 0) jobs -= plan_for_bot(sql, bot, jobs);
  }
}

std::shared_ptr<void> GamePlanner::hold_final(LeagueId league) {
  std::erase_if(holds_, [](const auto& hold) { return hold.second.expired(); });
  std::shared_ptr<void> hold = holds_[league].lock();
  if (!hold) holds_[league] = hold = std::make_shared<bool>();
  return hold;
}

// A job is one seed, with each bot once in each seat.
int GamePlanner::plan_for_bot(Sql& sql, LeagueEntry bot, int most) {
  const StoredLeague league = league_with_id(sql, bot.league).value();
  if (league.phase != pb::LEAGUE_PHASE_OPEN) return 0;
  const int wanted =
      std::min(most, jobs_to_queue(bot, league.seats(), workers_) - count_jobs(sql, league.id, bot.player));
  if (wanted <= 0) return 0;
  std::vector<RatedRival> rivals = nearest_rivals(sql, bot, kRivalsEachWay);
  if (rivals.size() + 1 < league.seats()) {
    bot.settled = true;  // Until another is entered, which brings a new fit.
    save_results(sql, bot);
    return 0;
  }
  for (int count = 0; count < wanted; ++count) {
    std::vector<PlayerId> players = choose_rivals(bot, rivals, league.seats() - 1);
    players.push_back(bot.player);
    StoredJob job = new_job(league, bot.player);
    const std::uint32_t seed = new_seed();
    for (std::size_t turn = 0; turn < players.size(); ++turn) {
      add_game(job, seed, players);
      std::rotate(players.begin(), players.begin() + 1, players.end());
    }
    queue_job(sql, job);
  }
  return wanted;
}

int GamePlanner::plan_final(Sql& sql, StoredLeague league, int most, WallClock::time_point now) {
  if (const auto hold = holds_.find(league.id); hold != holds_.end() && !hold->second.expired()) return 0;
  if (league.phase == pb::LEAGUE_PHASE_OPEN) begin_final(sql, league);
  const RoundRobin& all = round_robin_of(sql, league);
  std::int64_t& next = league.final.queued;
  int queued = 0;
  for (; queued < most && next < std::ssize(all.games); ++queued) {
    StoredJob job = new_job(league, all.players[all.games[next].entries.front()]);
    for (std::size_t count = 0; count < league.seats() && next < std::ssize(all.games); ++count, ++next) {
      std::vector<PlayerId> players;
      for (const std::size_t entry : all.games[next].entries) players.push_back(all.players[entry]);
      add_game(job, all.games[next].seed, players);
    }
    queue_job(sql, job);
  }
  schedule_fit(sql, league, now);  // The fit that follows the last game ends the round.
  save_league(sql, league);
  return queued;
}

void GamePlanner::begin_final(Sql& sql, StoredLeague& league) {
  const std::size_t players = finalists_of(sql, league).size();
  const auto games_for = [&](std::size_t games_a_pair) {
    return players == 0 ? 0
                        : contest::seeds_for(players, league.seats(), games_a_pair) *
                              contest::games_on_a_seed(players, league.seats());
  };
  std::size_t games_a_pair = kFinalGamesAPair;
  while (games_a_pair > 2 && games_for(games_a_pair) > kMostFinalGames) games_a_pair -= 2;
  league.phase = pb::LEAGUE_PHASE_FINAL;
  league.final = {new_seed(), static_cast<std::int64_t>(games_a_pair),
                  static_cast<std::int64_t>(games_for(games_a_pair))};
  clear_results(sql, league);
}

const GamePlanner::RoundRobin& GamePlanner::round_robin_of(Sql& sql, const StoredLeague& league) {
  RoundRobin& all = round_robins_[league.id];
  if (all.seed == league.final.seed) return all;
  all = {league.final.seed, finalists_of(sql, league)};
  if (const std::size_t count = all.players.size(); count > 0) {
    all.games =
        contest::schedule(count, league.seats(),
                          contest::seeds_for(count, league.seats(), league.final.games_a_pair), all.seed);
  }
  return all;
}

StoredJob GamePlanner::new_job(const StoredLeague& league, PlayerId player) {
  return {static_cast<std::int64_t>(random_.next() >> 1), league.id, player, league.revision};
}

// Not one that an author could have tuned a script for. It leaves room to count upwards in 32 bits.
std::uint32_t GamePlanner::new_seed() { return 1 + static_cast<std::uint32_t>(random_.next() >> 33); }

}  // namespace snakepit::server
