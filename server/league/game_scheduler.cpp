#include "server/league/game_scheduler.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"
#include "server/league/league_fit.hpp"
#include "server/store/leagues/kept_games.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kIdlePeriod = Seconds(1);
// Games share a transaction, since the store's thread also commits ticks.
constexpr Duration kShortestPeriod = Millis(20);
constexpr Duration kTidyPeriod = Seconds(60);
constexpr int kJobsHeldForAWorker = 24;
constexpr int kMostTriesOfAJob = 5;
constexpr std::int64_t kMaxKeptGameBytes = std::int64_t{256} << 20;

}  // namespace

GameScheduler::GameScheduler(LeagueStore& store, JobPool& pool, Executor& executor, bool alone,
                             std::uint64_t seed)
    : store_(store),
      pool_(pool),
      executor_(executor),
      planner_(pool.workers(), seed),
      timer_(executor.make_timer()),
      holds_old_leases_(alone) {
  if (pool.workers() > 0) executor.post([this] { wake(); });
}

void GameScheduler::wake() {
  if (pool_.workers() > 0)
    timer_->set(stepped_at_ + (failing_ ? kIdlePeriod : kShortestPeriod), [this] { step(); });
}

void GameScheduler::step() {
  stepped_at_ = executor_.now();
  timer_->set(stepped_at_ + kIdlePeriod, [this] { step(); });
  try {
    bool due = !played_.empty() || (!playing_.empty() && stepped_at_ >= renew_at_);
    if (!due && jobs_wanted() > 0) {
      store_.read([&](Sql& sql, WallClock::time_point now) {
        due = GamePlanner::has_work(sql, now) ||
              (holds_old_leases_ && count_free_jobs(sql, now + kJobLease) > 0);
      });
    }
    if (due) exchange_jobs();
    holds_old_leases_ = false;
    if (fit_next_league(store_)) wake();
    if (stepped_at_ >= tidy_at_) drop_old_games();
    failing_ = false;
  } catch (const StoreError& error) {
    spdlog::log(std::exchange(failing_, true) ? spdlog::level::debug : spdlog::level::warn,
                "league games wait for the store: {}", printable(error.what()));
  }
}

int GameScheduler::jobs_wanted() const {
  return pool_.problem().empty() ? kJobsHeldForAWorker * pool_.workers() - static_cast<int>(playing_.size())
                                 : 0;
}

// If the commit fails, the same games are counted at the next step. Only those still in the queue count.
void GameScheduler::exchange_jobs() {
  const bool renewing = stepped_at_ >= renew_at_;
  std::vector<std::shared_ptr<const LeasedJob>> leased;
  const auto exchange = [&](Sql& sql, WallClock::time_point now) {
    if (holds_old_leases_) release_all_jobs(sql);
    GameCounter counter(sql, now);
    for (const PlayedJob& played : played_) counter.count(played);
    counter.finish();
    for (const std::int64_t job : renewing ? playing_ : std::set<std::int64_t>()) renew_job(sql, job, now);
    const int wanted = jobs_wanted();
    if (wanted <= 0) return;
    planner_.plan(sql, wanted - count_free_jobs(sql, now), now);
    for (StoredJob& stored : lease_jobs(sql, wanted, now)) {
      if (auto job = playing_.contains(stored.id) ? nullptr : prepare(sql, std::move(stored)))
        leased.push_back(job);
    }
  };
  store_.write(exchange, Flush::WithNextCommit);
  played_.clear();
  if (renewing) renew_at_ = stepped_at_ + kJobLease / 3;
  for (const auto& job : leased) play(job);
}

// Takes the job off the queue if it can no longer be played.
std::shared_ptr<const LeasedJob> GameScheduler::prepare(Sql& sql, StoredJob stored) {
  const auto drop = [&sql, id = stored.id] {
    take_job_off(sql, id);
    return nullptr;
  };
  if (stored.tries > kMostTriesOfAJob) {
    spdlog::error("{} league games were dropped after {} tries", stored.games.games_size(), kMostTriesOfAJob);
    return drop();
  }
  const std::optional<StoredLeague> league = league_with_id(sql, stored.league);
  if (!league) return drop();
  LeasedJob job{std::move(stored), Lineup(league->settings)};
  const std::vector<PlayerId>& players = job.lineup.players;
  for (const pb::BotGame& game : job.stored.games.games()) {
    contest::Pairing& pairing = job.pairings.emplace_back(contest::Pairing{1, game.seed()});
    for (const pb::BotSide& side : game.sides()) {
      pairing.entries.push_back(std::find(players.begin(), players.end(), side.player()) - players.begin());
      if (pairing.entries.back() < players.size()) continue;
      const std::optional<LeagueEntry> entry = entry_of(sql, league->id, side.player());
      auto bot = entry && entry->entered <= job.stored.revision ? bot_of(sql, *entry) : std::nullopt;
      if (!bot) return drop();
      job.lineup.add(side.player(), stand_in_name(players.size()), std::move(*bot));
    }
  }
  return std::make_shared<const LeasedJob>(std::move(job));
}

void GameScheduler::play(const std::shared_ptr<const LeasedJob>& job) {
  playing_.insert(job->stored.id);
  const auto play_games = [this, job](worker::Runner& runner, const std::stop_token& stop) {
    const Time start = Clock::now();
    PlayedJob played{job};
    for (const contest::Pairing& pairing : job->pairings) {
      std::optional<contest::GameRecord> record = runner.play(job->lineup.contest, pairing, stop);
      if (!record) return false;
      played.records.push_back(std::move(*record));
    }
    played.took = Clock::now() - start;
    executor_.post([this, played = std::move(played)]() mutable {
      playing_.erase(played.job->stored.id);
      played_.push_back(std::move(played));
      if (std::ssize(playing_) <= kJobsHeldForAWorker * pool_.workers() / 3) wake();
    });
    return true;
  };
  // Its lease runs out, and then any node tries it again.
  const auto fail = [this, id = job->stored.id](const std::string& sentence) {
    spdlog::warn("a league game failed: {}", printable(sentence));
    executor_.post([this, id] { playing_.erase(id); });
  };
  pool_.submit({JobPriority::League, job->stored.player, play_games, fail});
}

void GameScheduler::drop_old_games() {
  std::vector<std::int64_t> games;
  store_.read([&](Sql& sql, WallClock::time_point) { games = games_over_budget(sql, kMaxKeptGameBytes); });
  if (games.empty()) {
    tidy_at_ = stepped_at_ + kTidyPeriod;
    return;
  }
  const auto drop = [&](Sql& sql, WallClock::time_point) {
    for (const std::int64_t game : games) drop_game(sql, game);
  };
  store_.write(drop, Flush::WithNextCommit);
}

}  // namespace snakepit::server
