#include "server/store/sqlite/sqlite.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

void require_ok(int status, sqlite3* database) {
  if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB)
    throw DamagedDatabase(sqlite3_db_filename(database, "main"), sqlite3_errmsg(database));
  if (status != SQLITE_OK) throw StoreError(sqlite3_errmsg(database));
}

// Every byte of the path is escaped, so that none can be taken for part of the query.
std::string uri_of(const std::filesystem::path& file, Database::Access access) {
  if (access == Database::Access::InMemory) return ":memory:";
  std::string uri = "file:";
  for (const unsigned char byte : std::filesystem::absolute(file).string())
    uri += fmt::format("%{:02x}", byte);
  if (access != Database::Access::Offline) return uri;
  // An immutable database ignores its WAL, and any other makes an empty one if there is none.
  return uri + (std::filesystem::exists(file.string() + "-wal") ? "?vfs=unix-none" : "?immutable=1");
}

struct Binder {
  sqlite3_stmt* statement;
  int index;

  int operator()(std::monostate) const { return sqlite3_bind_null(statement, index); }
  int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, index, number); }
  int operator()(double real) const { return sqlite3_bind_double(statement, index, real); }
  int operator()(const ArrayText* array) const { return (*this)(array->text); }
  // A null pointer would bind NULL, not an empty value.
  int operator()(std::string_view text) const {
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  int operator()(Blob blob) const {
    return sqlite3_bind_blob64(statement, index, blob.bytes.empty() ? "" : blob.bytes.data(),
                               blob.bytes.size(), SQLITE_STATIC);
  }
};

Rows::Value value_in(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL: return {};
    case SQLITE_INTEGER: return std::int64_t{sqlite3_column_int64(statement, column)};
    case SQLITE_FLOAT: return sqlite3_column_double(statement, column);
    default:
      const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
      return std::string(data, data + sqlite3_column_bytes(statement, column));
  }
}

// The SQL function name_key(name).
void name_key_function(sqlite3_context* context, int, sqlite3_value** arguments) {
  const auto* text = static_cast<const char*>(sqlite3_value_blob(arguments[0]));
  const std::string key = name_key({text, text + sqlite3_value_bytes(arguments[0])});
  sqlite3_result_text64(context, key.data(), key.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
}

// The SQL function player_id_from(name).
void player_id_function(sqlite3_context* context, int, sqlite3_value** arguments) {
  const auto* text = static_cast<const char*>(sqlite3_value_blob(arguments[0]));
  sqlite3_result_int64(
      context, static_cast<sqlite3_int64>(player_id_from({text, text + sqlite3_value_bytes(arguments[0])})));
}

}  // namespace

DamagedDatabase::DamagedDatabase(const std::filesystem::path& file, std::string_view cause)
    : StoreError(printable(fmt::format("{} is damaged ({}). {}", file.string(), cause, kRestoreAdvice))) {}

Database::Database(const std::filesystem::path& file, Access access) : handle_(nullptr, sqlite3_close) {
  const int flags = access == Access::ReadWrite || access == Access::InMemory
                        ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
                        : SQLITE_OPEN_READONLY;
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(uri_of(file, access).c_str(), &opened,
                                     flags | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nullptr);
  handle_.reset(opened);
  require_ok(status, opened);
  sqlite3_busy_timeout(opened, 2000);
  require_ok(sqlite3_create_function(opened, "name_key", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr,
                                     name_key_function, nullptr, nullptr),
             opened);
  require_ok(sqlite3_create_function(opened, "player_id_from", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, nullptr,
                                     player_id_function, nullptr, nullptr),
             opened);
  if (access != Access::Offline) return;
  checkpoint_on_close(false);
  script("PRAGMA locking_mode = EXCLUSIVE");  // Keeps the WAL's index in memory.
}

Rows Database::send(const char* sql, std::span<const Parameter> parameters) {
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared(sql), sqlite3_reset);
  int index = 0;
  for (const Parameter& parameter : parameters)
    require_ok(std::visit(Binder{statement.get(), ++index}, parameter), handle());
  auto table = std::make_shared<Rows::Table>();
  for (int status = 0; (status = sqlite3_step(statement.get())) != SQLITE_DONE;) {
    if (status != SQLITE_ROW) require_ok(status, handle());
    table->columns = sqlite3_column_count(statement.get());
    for (int column = 0; column < table->columns; ++column)
      table->values.push_back(value_in(statement.get(), column));
  }
  table->changed = sqlite3_changes(handle());
  table->arrived = true;
  return {*this, std::move(table)};
}

void Database::script(const std::string& sql) {
  require_ok(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr), handle());
}

void Database::copy_from(Database& source) {
  script(fmt::format("PRAGMA page_size = {}", source.number("PRAGMA page_size")));
  sqlite3_backup* backup = sqlite3_backup_init(handle(), "main", source.handle(), "main");
  if (backup == nullptr) throw StoreError(sqlite3_errmsg(handle()));
  sqlite3_backup_step(backup, -1);
  require_ok(sqlite3_backup_finish(backup), handle());
}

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

// After some errors SQLite has rolled back already, and this fails harmlessly.
void Database::roll_back() { sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace snakepit::server
