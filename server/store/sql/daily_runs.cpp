#include "server/store/sql/daily_runs.hpp"

#include "server/store/sql/scores.hpp"

namespace snakepit::server {
namespace {

constexpr int kEarlierDaysListed = 14;
constexpr int kDailySecretBytes = 32;

struct Attempts {
  int last_today = 0;
  std::string unfinished_room;  // Of a run that began today or yesterday.
};

Attempts attempts_of(Sql& sql, PlayerId player, Day today) {
  Rows rows = sql.run(R"sql(
    SELECT day, attempt, finished, room_name FROM daily_runs WHERE player = ? AND day >= ?
      AND (finished = 1 OR EXISTS (SELECT 1 FROM rooms WHERE id = daily_runs.room AND set_aside IS NULL))
    ORDER BY day, attempt)sql",
                      player, today - 1);
  Attempts attempts;
  while (rows.next()) {
    if (rows.number(0) == today) attempts.last_today = static_cast<int>(rows.number(1));
    if (rows.number(2) == 0) attempts.unfinished_room = rows.bytes(3);
  }
  return attempts;
}

int streak_of(Sql& sql, PlayerId player, Day today) {
  Rows days = sql.run("SELECT DISTINCT day FROM daily_runs WHERE player = ? AND day <= ? ORDER BY day DESC",
                      player, today);
  int streak = 0;
  for (std::int64_t later = today; days.next() && days.number(0) >= later - 1; later = days.number(0))
    ++streak;
  return streak;
}

void read_earlier_days(Sql& sql, bool bots, PlayerId asker, Day today, pb::Daily& out) {
  std::vector<std::pair<Day, Rows>> asked;
  for (Day day = today - 1; day >= today - kEarlierDaysListed; --day) {
    asked.emplace_back(day, sql.run(R"sql(
      SELECT (SELECT name FROM players WHERE id = top.player), best,
        (SELECT best FROM standings WHERE mode = ?1 AND bots = ?2 AND player = ?3)
      FROM standings AS top
      WHERE mode = ?1 AND bots = ?2 AND best > 0 AND player NOT IN (SELECT player FROM banned_players)
      ORDER BY top.best DESC, best_at, player LIMIT 1)sql",
                                    daily_leaderboard(day), bots, asker));
  }
  for (auto& [day, top] : asked) {
    if (!top.next()) continue;
    pb::DailyDay& row = *out.add_earlier();
    row.set_day(date_of(day));
    row.set_winner(std::string(top.bytes(0)));
    row.set_best(static_cast<std::uint32_t>(top.number(1)));
    row.set_own_best(static_cast<std::uint32_t>(top.number(2)));
  }
}

}  // namespace

NextRun read_next_run(Sql& sql, PlayerId player, WallClock::time_point now) {
  Rows secret = sql.run("SELECT secret FROM daily_secret");
  const Day today = day_of(now);
  const Attempts attempts = attempts_of(sql, player, today);
  if (!attempts.unfinished_room.empty()) return {.room = attempts.unfinished_room, .unfinished = true};
  if (!secret.next()) throw StoreError("the daily course's secret is missing");
  return new_daily_run(secret.bytes(0), player, today,
                       attempts.last_today < kDailyAttempts ? attempts.last_today + 1 : 0);
}

void write_started_runs(Sql& sql, const Write& write) {
  for (const auto& [room, name, run] : write.started_runs) {
    sql.run(R"sql(
      INSERT INTO daily_runs VALUES (?1, ?2, ?3, ?4, ?5, 0)
      ON CONFLICT (player, day, attempt) DO UPDATE SET room = ?4, room_name = ?5
      WHERE daily_runs.finished = 0
        AND NOT EXISTS (SELECT 1 FROM rooms WHERE id = daily_runs.room AND set_aside IS NULL))sql",
            run.player(), run.day(), run.attempt(), room, name);
  }
}

bool settle_attempt(Sql& sql, const Result& result) {
  const saved::DailyRun& run = result.daily.value();
  return sql.run(
                "UPDATE daily_runs SET finished = ? "
                "WHERE player = ? AND day = ? AND attempt = ? AND room = ? AND finished = 0",
                !result.provisional, run.player(), run.day(), run.attempt(), result.room)
             .changed() > 0;
}

pb::Leaderboard read_daily_leaderboard(Sql& sql, pb::GetLeaderboard request, PlayerId asker,
                                       WallClock::time_point now) {
  const Day today = day_of(now);
  if (request.mode() == kTodaysLeaderboard) request.set_mode(daily_leaderboard(today));
  pb::Leaderboard board = read_leaderboard(sql, request, asker);
  add_standing_above(sql, board);
  const Attempts attempts = attempts_of(sql, asker, today);
  pb::Daily& daily = *board.mutable_daily();
  daily.set_today(date_of(today));
  daily.set_seconds_left(
      static_cast<std::uint32_t>(Seconds(std::chrono::days(today + 1)).count() - unix_seconds(now)));
  daily.set_attempts_left(kDailyAttempts - attempts.last_today);
  daily.set_unfinished(!attempts.unfinished_room.empty());
  daily.set_streak(streak_of(sql, asker, today));
  read_earlier_days(sql, request.bots(), asker, today, daily);
  return board;
}

void inspect_daily_tables(Sql& sql, Inspection& found) {
  if (sql.number("SELECT count(*) FROM daily_secret WHERE length(secret) = ?", kDailySecretBytes) != 1)
    found.faults.emplace_back("the daily course's secret is damaged");
}

}  // namespace snakepit::server
