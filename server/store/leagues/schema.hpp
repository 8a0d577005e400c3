// The tables of scripts and leagues, which are the same in both databases.
#pragma once

#include <span>
#include <string>

#include "server/store/sql/sql.hpp"

namespace snakepit::server {

enum class Dialect : std::uint8_t { Sqlite, Postgres };

// A part of the migration to SQLite's schema 6 and PostgreSQL's 5.
std::string league_tables_script(Dialect dialect);

// For copying: each table's statement that reads a page of rows after a rowid, and the one that adds a row.
struct TableCopy {
  const char* select;
  const char* insert;
};
std::span<const TableCopy> league_table_copies();

// Reports scripts that do not match their digests, and bots that have no script.
void inspect_leagues(Sql& sql, Inspection& found);

}  // namespace snakepit::server
