// A thin layer over SQLite's C interface: cached statements, bound values, and errors as StoreError.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

struct sqlite3;
struct sqlite3_stmt;

namespace snakepit {

struct Blob {
  std::string_view bytes;
};

// One run of a statement. Bound text and blobs are not copied.
class Rows {
 public:
  explicit Rows(sqlite3_stmt* statement) : statement_(statement) {}
  Rows(Rows&& other) noexcept;
  ~Rows();

  void bind(int index, std::int64_t value);
  void bind(int index, std::string_view text);
  void bind(int index, Blob blob);

  bool next();
  std::int64_t number(int column) const;
  std::string_view bytes(int column) const;  // Valid until next().

 private:
  sqlite3_stmt* statement_;
};

class Database {
 public:
  enum class Access { ReadOnly, ReadWrite };

  Database(const std::filesystem::path& file, Access access);

  // `sql` must be a literal: its address names the cached statement.
  template <typename... Values>
  Rows query(const char* sql, const Values&... values) {
    Rows rows(prepared(sql));
    [[maybe_unused]] int index = 0;
    (rows.bind(++index, values), ...);
    return rows;
  }

  // Returns the number of rows changed.
  template <typename... Values>
  int run(const char* sql, const Values&... values) {
    query(sql, values...).next();
    return changes();
  }

  // The first column of the first row, or 0.
  template <typename... Values>
  std::int64_t number(const char* sql, const Values&... values) {
    Rows rows = query(sql, values...);
    return rows.next() ? rows.number(0) : 0;
  }

  // Any number of statements, not cached.
  void script(const std::string& sql);

  // Commits, or rolls back if `body` or the commit throws.
  template <typename Body>
  void transaction(Body body) {
    run("BEGIN");
    try {
      body();
      run("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

  std::int64_t last_row_id() const;
  void checkpoint_on_close(bool wanted);

 private:
  sqlite3* handle() const { return handle_.get(); }
  sqlite3_stmt* prepared(const char* sql);
  int changes() const;
  void roll_back();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace snakepit
