// The database's tables, and how an older database gets them.
#pragma once

#include <span>

#include "server/store/sqlite/sqlite.hpp"

namespace snakepit::server {

// Script N takes a database from version N to N + 1. A released script never changes.
std::span<const char* const> migrations();

// Throws StoreError, having written nothing, for a database that is newer or is not Snakepit's.
int schema_version(Database& database, std::span<const char* const> scripts = migrations());

// All or nothing.
void migrate(Database& database, std::span<const char* const> scripts = migrations());

}  // namespace snakepit::server
