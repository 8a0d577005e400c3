// One connection to PostgreSQL. Statements are prepared once and pipelined, and no wait is without a
// deadline. Any failure ends the connection, and with it the transaction; the next transaction connects
// again.
#pragma once

#include <deque>
#include <unordered_map>

#include "server/store/sql.hpp"

struct pg_conn;
struct pg_result;

namespace snakepit::server {

// A commit with this number has taken effect before.
class AlreadyCommitted : public StoreError {
  using StoreError::StoreError;
};

// Statements run only within transaction(). Text is sent as bytea, so it may hold any bytes.
class Postgres final : public Sql {
 public:
  // `patience` bounds each silence of the server's, and most of it each statement.
  Postgres(std::string url, Duration patience);

  Rows send(const char* sql, std::span<const Parameter> parameters) override;
  void wait() override;

  // Any number of statements, not cached.
  void script(const std::string& sql);
  // From the next transaction on, whoever ends this lease can find this connection and end it too.
  void work_for(std::int64_t epoch);

  // Tells this object from all others, in every process.
  std::int64_t identity() const { return identity_; }

 private:
  using Answer = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  void begin() override;
  void roll_back() override;
  void connect();
  bool still_connected();
  const std::string& prepared(const char* sql, std::span<const unsigned> types);
  Answer next_answer();
  void require(bool succeeded) const;
  pg_conn* handle() const { return handle_.get(); }

  std::string url_;
  Duration patience_;
  std::int64_t identity_;
  std::int64_t epoch_ = 0;
  bool labelled_ = false;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> handle_;
  std::unordered_map<const char*, std::string> statements_;
  std::deque<std::shared_ptr<Rows::Table>> awaited_;
};

// Builds an ArrayText of numbers, or of bytes.
void append(ArrayText& array, std::int64_t number);
void append(ArrayText& array, std::string_view bytes);

// The database's clock.
WallClock::time_point time_in(Rows clock_us);

}  // namespace snakepit::server
