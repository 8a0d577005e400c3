// The store in a PostgreSQL database, which the nodes of a cluster share.
#pragma once

#include <filesystem>
#include <memory>

#include "server/store/cluster_store.hpp"
#include "server/store/postgres/postgres_hosts.hpp"

namespace snakepit::server {

struct PostgresOptions {
  std::string url;
  Retention retention;
  Duration patience = Seconds(4);  // The timeout for a database that has gone silent.
  bool connect_later = false;      // At the first acquire_lease(), instead of on opening.
  std::shared_ptr<PreferredHost> preferred_host = std::make_shared<PreferredHost>();  // Copies share it.
};

// Empty for a good URL. Otherwise it ends a sentence that starts with the URL's name, and holds no password.
std::string postgres_url_problem(const std::string& url);
// libpq's complaint, if no server answers there or it is starting up. Nothing for a wrong password or
// database name.
std::optional<std::string> why_postgres_is_down(const std::string& url);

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
