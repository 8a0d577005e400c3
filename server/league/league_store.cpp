#include "server/league/league_store.hpp"

#include <future>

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
  const auto task =
      std::make_shared<std::packaged_task<void()>>([&] { connection.tables.with_tables(guarded, flush); });
  std::future<void> done = task->get_future();
  connection.thread != nullptr ? connection.thread->post([task] { (*task)(); }) : (*task)();
  done.get();
  if (refusal) std::rethrow_exception(refusal);
}

}  // namespace snakepit::server
