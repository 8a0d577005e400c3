#include "server/league/rival_choice.hpp"

#include <algorithm>

namespace snakepit::server {
namespace {

constexpr double kSettledMargin = 30;
// An even bot reaches that margin in about 520 duels. One that nearly always wins or loses never does.
constexpr std::int64_t kMostGamesToSettle = 600;
constexpr Micros kWorkQueuedForAWorker = Millis(200);
constexpr int kMostJobsOfABotForAWorker = 16;
// Games that are quicker than this count as equally quick.
constexpr Micros kQuickGame = Millis(50);

Micros time_for_a_game(const LeagueEntry& bot) { return Micros(bot.spent) / std::max(bot.tally.games(), 1U); }

}  // namespace

bool has_settled(const LeagueEntry& bot) {
  return bot.games > 0 && (bot.rating.margin <= kSettledMargin || bot.games >= kMostGamesToSettle);
}

int jobs_to_queue(const LeagueEntry& bot, std::size_t seats, int workers) {
  const auto games_in_a_job = static_cast<std::int64_t>(seats);
  const std::int64_t by_time =
      kWorkQueuedForAWorker / std::max(time_for_a_game(bot) * games_in_a_job, Micros(1));
  const std::int64_t by_knowledge = std::min(bot.games, kMostGamesToSettle - bot.games) / games_in_a_job;
  return static_cast<int>(std::clamp<std::int64_t>(std::min(by_time * workers, by_knowledge), workers,
                                                   kMostJobsOfABotForAWorker * workers));
}

std::vector<PlayerId> choose_rivals(const LeagueEntry& bot, std::vector<RatedRival>& rivals,
                                    std::size_t count) {
  // An even game tells most. Strength is not quite transitive, so each game against one rival tells less.
  const auto worth = [&bot](const RatedRival& rival) {
    const double chance = contest::chance_to_win(bot.rating.value, rival.entry.rating.value);
    const auto cost = static_cast<double>(std::max(time_for_a_game(rival.entry), kQuickGame).count());
    return chance * (1 - chance) / (1 + rival.record.games()) / cost;
  };
  const auto last = rivals.begin() + static_cast<std::ptrdiff_t>(count);
  std::partial_sort(rivals.begin(), last, rivals.end(),
                    [&](const auto& a, const auto& b) { return worth(a) > worth(b); });
  std::vector<PlayerId> chosen;
  for (RatedRival& rival : std::span(rivals.begin(), last)) {
    rival.record.level += static_cast<int>(count) + 1;
    chosen.push_back(rival.entry.player);
  }
  return chosen;
}

}  // namespace snakepit::server
