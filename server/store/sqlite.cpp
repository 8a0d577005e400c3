#include "server/store/sqlite.hpp"

#include <sqlite3.h>

#include <utility>

#include "server/store/store.hpp"

namespace snakepit {
namespace {

void require_ok(int status, sqlite3* database) {
  if (status != SQLITE_OK) throw StoreError(sqlite3_errmsg(database));
}

}  // namespace

Rows::Rows(Rows&& other) noexcept : statement_(std::exchange(other.statement_, nullptr)) {}

Rows::~Rows() { sqlite3_reset(statement_); }

void Rows::bind(int index, std::int64_t value) {
  require_ok(sqlite3_bind_int64(statement_, index, value), sqlite3_db_handle(statement_));
}

// A null pointer would bind NULL, not an empty value.
void Rows::bind(int index, std::string_view text) {
  require_ok(sqlite3_bind_text64(statement_, index, text.empty() ? "" : text.data(), text.size(),
                                 SQLITE_STATIC, SQLITE_UTF8),
             sqlite3_db_handle(statement_));
}

void Rows::bind(int index, Blob blob) {
  require_ok(sqlite3_bind_blob64(statement_, index, blob.bytes.empty() ? "" : blob.bytes.data(),
                                 blob.bytes.size(), SQLITE_STATIC),
             sqlite3_db_handle(statement_));
}

bool Rows::next() {
  const int status = sqlite3_step(statement_);
  if (status != SQLITE_ROW && status != SQLITE_DONE) require_ok(status, sqlite3_db_handle(statement_));
  return status == SQLITE_ROW;
}

std::int64_t Rows::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string_view Rows::bytes(int column) const {
  const void* data = sqlite3_column_blob(statement_, column);
  return {static_cast<const char*>(data), static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const std::filesystem::path& file, Access access) : handle_(nullptr, sqlite3_close) {
  const int flags =
      access == Access::ReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  sqlite3* opened = nullptr;
  // An absolute path cannot be mistaken for a URI.
  const int status =
      sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  require_ok(status, opened);
  sqlite3_busy_timeout(opened, 2000);
}

void Database::script(const std::string& sql) {
  require_ok(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr), handle());
}

std::int64_t Database::last_row_id() const { return sqlite3_last_insert_rowid(handle()); }

void Database::checkpoint_on_close(bool wanted) {
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, wanted ? 0 : 1, nullptr);
}

sqlite3_stmt* Database::prepared(const char* sql) {
  if (const auto found = statements_.find(sql); found != statements_.end()) return found->second.get();
  sqlite3_stmt* statement = nullptr;
  require_ok(sqlite3_prepare_v3(handle(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr), handle());
  statements_.try_emplace(sql, statement, sqlite3_finalize);
  return statement;
}

int Database::changes() const { return sqlite3_changes(handle()); }

// After some errors SQLite has rolled back already, and this fails harmlessly.
void Database::roll_back() { sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace snakepit
