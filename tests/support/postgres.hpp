// A PostgreSQL database that lasts as long as a test.
#pragma once

#include <memory>
#include <string>

#include "common/protocol/basics.hpp"

struct pg_conn;

namespace snakepit {

// The URL of the server that `scripts/postgres run` started, or empty.
std::string test_postgres_url();

// In a test's body or its SetUp().
#define SKIP_WITHOUT_POSTGRES()    \
  if (test_postgres_url().empty()) \
  GTEST_SKIP() << "This needs PostgreSQL: run scripts/test, or scripts/postgres run ctest ..."

// A connection for a test to look and meddle through. Errors are std::runtime_error.
class SqlConsole {
 public:
  explicit SqlConsole(const std::string& url);

  // Any number of statements. Returns the first value that the last of them gives, or "".
  std::string run(const std::string& sql);
  std::int64_t number(const std::string& sql) { return std::stoll(run(sql)); }

 private:
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
};

// New and empty.
class TestDatabase {
 public:
  TestDatabase();
  ~TestDatabase();

  const std::string& url() const { return url_; }
  SqlConsole& console() { return *console_; }

  // From now on the database's clock stands still at this time since 1970. The store need not be open yet.
  void set_clock(Duration since_epoch);

 private:
  std::string name_;
  std::string url_;
  std::unique_ptr<SqlConsole> console_;
  bool clock_is_fake_ = false;
};

}  // namespace snakepit
