// One connection to PostgreSQL. Statements are prepared once and pipelined, and no wait is without a
// deadline. Any failure ends the connection, and with it the transaction; the next transaction connects
// again.
#pragma once

#include <deque>
#include <unordered_map>

#include "server/store/postgres/postgres_hosts.hpp"
#include "server/store/sql/sql.hpp"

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
  // `timeout` bounds each wait for the server. A statement may run for three quarters of it.
  Postgres(std::string url, Duration timeout,
           std::shared_ptr<PreferredHost> preferred_host = std::make_shared<PreferredHost>());

  Rows send(const char* sql, std::span<const Parameter> parameters) override;
  void wait() override;

  // Any number of statements, not cached.
  void script(const std::string& sql);
  // From the next transaction on, whoever ends this lease can find this connection and end it too.
  void work_for(std::int64_t epoch);

  // A random number that identifies this object among all processes.
  std::int64_t identity() const { return identity_; }

 private:
  using Answer = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  void begin() override;
  void roll_back() override { disconnect(); }
  void disconnect();
  void connect();
  bool still_connected();
  const std::string& prepared(const char* sql, std::span<const unsigned> types);
  Answer next_answer();
  void require(bool succeeded) const;
  pg_conn* handle() const { return handle_.get(); }

  std::string url_;
  Duration timeout_;
  PostgresHosts hosts_;
  std::shared_ptr<PreferredHost> preferred_host_;
  std::size_t connected_host_ = 0;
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
