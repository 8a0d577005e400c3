#include "server/store/leagues/job_table.hpp"

#include "common/protocol/framing.hpp"

namespace snakepit::server {

void queue_job(Sql& sql, const StoredJob& job) {
  sql.run("INSERT INTO league_jobs VALUES (?, ?, ?, ?, 0, 0, ?)", job.id, job.league, job.player,
          job.revision, Blob{job.games.SerializeAsString()});
}

std::vector<StoredJob> lease_jobs(Sql& sql, int most, WallClock::time_point now) {
  std::vector<StoredJob> jobs;
  for (Rows rows = sql.run(R"sql(
         UPDATE league_jobs SET leased_until = ?1, tries = tries + 1
         WHERE id IN (SELECT id FROM league_jobs WHERE leased_until <= ?2 ORDER BY tries DESC LIMIT ?3)
         RETURNING id, league, player, revision, tries, games)sql",
                           unix_seconds(now + kJobLease), unix_seconds(now), most);
       rows.next();) {
    jobs.push_back({rows.number(0), rows.number(1), static_cast<PlayerId>(rows.number(2)), rows.number(3),
                    static_cast<int>(rows.number(4))});
    parse(rows.bytes(5), jobs.back().games);
  }
  return jobs;
}

void renew_job(Sql& sql, std::int64_t job, WallClock::time_point now) {
  sql.run("UPDATE league_jobs SET leased_until = ? WHERE id = ?", unix_seconds(now + kJobLease), job);
}

// A restart is not the games' fault, so it costs them no try.
void release_all_jobs(Sql& sql) { sql.run("UPDATE league_jobs SET leased_until = 0, tries = 0"); }

bool take_job_off(Sql& sql, std::int64_t job) {
  return sql.run("DELETE FROM league_jobs WHERE id = ?", job).changed() == 1;
}

int count_free_jobs(Sql& sql, WallClock::time_point now) {
  return static_cast<int>(
      sql.number("SELECT count(*) FROM league_jobs WHERE leased_until <= ?", unix_seconds(now)));
}

int count_jobs(Sql& sql, LeagueId league, PlayerId player) {
  return static_cast<int>(sql.number(
      "SELECT count(*) FROM league_jobs WHERE league = ?1 AND (?2 = 0 OR player = ?2)", league, player));
}

}  // namespace snakepit::server
