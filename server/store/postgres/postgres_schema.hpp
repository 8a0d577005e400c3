// The shared database's tables and functions, all in the schema `snakepit`.
#pragma once

#include "server/store/postgres/postgres.hpp"

namespace snakepit::server {

// For work that may take long and that no game waits for: migrating, checking and copying.
constexpr Duration kOfflinePatience = std::chrono::minutes(10);

// These run in the caller's transaction, and throw StoreError for a schema that is newer.

// 0 if there are no tables yet.
std::int64_t schema_version(Postgres& database);
bool is_current(Postgres& database);
// Of several that call this at once, one migrates and the others wait for it.
void migrate(Postgres& database);

// For a failure to `verb` the store.
[[noreturn]] void explain(const char* verb, const StoreError& error);

}  // namespace snakepit::server
