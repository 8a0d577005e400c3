#include "tests/support/postgres.hpp"

#include <libpq-fe.h>

#include <cstdio>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <utility>

namespace snakepit {

std::string test_postgres_url() {
  const char* url = std::getenv("SNAKEPIT_TEST_POSTGRES");
  return url != nullptr ? url : "";
}

SqlConsole::SqlConsole(const std::string& url) : connection_(nullptr, PQfinish) {
  // With no URL, libpq would try the machine's own server.
  if (url.empty()) throw std::runtime_error("there is no PostgreSQL for tests: use scripts/postgres run");
  connection_.reset(PQconnectdb(url.c_str()));
  run("SET search_path = snakepit; SET client_min_messages = error");
}

std::string SqlConsole::run(const std::string& sql) {
  const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQexec(connection_.get(), sql.c_str()),
                                                              PQclear);
  const ExecStatusType status = PQresultStatus(result.get());
  if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK)
    throw std::runtime_error(PQerrorMessage(connection_.get()));
  return PQntuples(result.get()) > 0 && PQnfields(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : "";
}

TestDatabase::TestDatabase()
    : name_("test_" + std::to_string(std::random_device()())),
      url_(test_postgres_url() + "&dbname=" + name_) {
  SqlConsole(test_postgres_url()).run("CREATE DATABASE " + name_);
  console_ = std::make_unique<SqlConsole>(url_);
}

TestDatabase::~TestDatabase() {
  console_.reset();
  try {
    SqlConsole(test_postgres_url()).run("DROP DATABASE " + name_ + " WITH (FORCE)");
  } catch (const std::runtime_error& error) {
    std::fputs(error.what(), stderr);
  }
}

// A sequence, since it shows at once in transactions that are under way.
void TestDatabase::set_clock(Duration since_epoch) {
  std::string sql = "SELECT setval('fake_clock', " +
                    std::to_string(std::chrono::duration_cast<Micros>(since_epoch).count()) + ")";
  if (!std::exchange(clock_is_fake_, true)) {
    sql.insert(0, R"sql(
      CREATE SCHEMA IF NOT EXISTS snakepit;
      CREATE UNLOGGED SEQUENCE fake_clock MINVALUE 0;
      CREATE OR REPLACE FUNCTION clock_us() RETURNS bigint LANGUAGE sql
        AS $$ SELECT pg_sequence_last_value('snakepit.fake_clock') $$;)sql");
  }
  console_->run(sql);
}

}  // namespace snakepit
