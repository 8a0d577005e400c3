// The store in a PostgreSQL database, which the nodes of a cluster share.
#pragma once

#include <filesystem>
#include <memory>

#include "server/store/cluster_store.hpp"

namespace snakepit::server {

struct PostgresOptions {
  std::string url;
  Retention retention;
  Duration patience = Seconds(4);  // With a database that has gone silent.
};

bool is_postgres_url(const std::string& url);
constexpr const char* kPostgresUrlAdvice =
    "must be of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for any other @, "
    "and %2F and %25 for a / or % in the password";

// These throw StoreError with a line that says what to do, and that never holds the password.

// Makes or migrates the tables. Each call is a connection of its own.
std::unique_ptr<ClusterStore> open_postgres_store(const PostgresOptions& options);

// Only reads, so the cluster may be running.
Inspection inspect_postgres_store(const std::string& url);

struct Copied {
  std::int64_t names = 0;
  std::int64_t rooms = 0;
  std::int64_t standings = 0;
  std::int64_t replays = 0;
};

// All of an SQLite store or nothing, into a database that has nothing in it. No server may be using either.
Copied copy_to_postgres(const std::filesystem::path& folder, const std::string& url);

}  // namespace snakepit::server
