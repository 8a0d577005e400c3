#include "server/league/league_store.hpp"

#include "server/runtime/run_on.hpp"

namespace snakepit::server {

void LeagueStore::write(const TableWork& body, Flush flush) {
  const auto locked = [&body](Sql& sql, WallClock::time_point now) {
    lock_leagues(sql);
    body(sql, now);
  };
  run(writer_, locked, flush);
}

void LeagueStore::run(const Connection& connection, const TableWork& body, Flush flush) {
  // To roll back, a PostgreSQL connection closes, which is too costly for a refused request.
  std::exception_ptr refusal;
  const auto guarded = [&](Sql& sql, WallClock::time_point now) {
    try {
      body(sql, now);
    } catch (const std::invalid_argument&) {
      refusal = std::current_exception();
    }
  };
  const auto transact = [&] { connection.tables.with_tables(guarded, flush); };
  connection.thread != nullptr ? run_on(*connection.thread, transact) : transact();
  if (refusal) std::rethrow_exception(refusal);
}

}  // namespace snakepit::server
