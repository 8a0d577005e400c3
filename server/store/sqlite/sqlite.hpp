// A thin layer over SQLite's C interface.
#pragma once

#include <filesystem>
#include <unordered_map>

#include "server/store/sql/sql.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace snakepit::server {

constexpr std::string_view kRestoreAdvice =
    "Move its folder aside, then copy a backup into its place or start with an empty store.";

// The file is not a whole SQLite database. The message names it and says how to restore it.
class DamagedDatabase : public StoreError {
 public:
  DamagedDatabase(const std::filesystem::path& file, std::string_view cause);
};

class Database final : public Sql {
 public:
  enum class Access {
    ReadWrite,
    InMemory,  // Has no file.
    ReadOnly,  // Beside a writer, with which it shares the WAL's index file.
    Offline,   // Takes no lock, and creates or changes no file. Nothing may write meanwhile.
  };

  Database(const std::filesystem::path& file, Access access);

  Rows send(const char* sql, std::span<const Parameter> parameters) override;
  void wait() override {}

  // Any number of statements, not cached.
  void script(const std::string& sql);
  // Replaces all of this database.
  void copy_from(Database& source);
  void checkpoint_on_close(bool wanted);
  sqlite3* handle() const { return handle_.get(); }

 private:
  void begin() override { run("BEGIN"); }
  void roll_back() override;
  sqlite3_stmt* prepared(const char* sql);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace snakepit::server
