// What SQLite and PostgreSQL have in common, so that the logic of the tables that both have is written once.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "server/store/store.hpp"

namespace snakepit::server {

struct Blob {
  std::string_view bytes;
};

// The text of a PostgreSQL array.
struct ArrayText {
  std::string text = "{}";
};

using Parameter =
    std::variant<std::monostate, std::int64_t, double, std::string_view, Blob, const ArrayText*>;

class Sql;

// What one statement returned. Over a network it may still be on its way: statements that are all made before
// any of their rows are read share one round trip.
class Rows {
 public:
  using Value = std::variant<std::monostate, std::int64_t, double, std::string>;

  struct Table {
    bool arrived = false;
    int columns = 0;
    std::int64_t changed = 0;
    std::vector<Value> values;  // Row by row.
  };

  Rows(Sql& sql, std::shared_ptr<Table> table) : sql_(&sql), table_(std::move(table)) {}

  bool next();
  // How many rows the statement inserted, updated or deleted.
  std::int64_t changed() { return table().changed; }

  // NULL reads as 0 or as empty.
  std::int64_t number(int column) const;
  std::optional<double> real(int column) const;
  std::string_view bytes(int column) const;
  std::vector<Parameter> as_parameters() const;

 private:
  const Table& table();
  const Value& value(int column) const;

  Sql* sql_;
  std::shared_ptr<Table> table_;
  std::ptrdiff_t row_ = -1;
};

// Errors are StoreError.
class Sql {
 public:
  virtual ~Sql() = default;

  // `sql` must last for ever, as a literal does: its address names the cached statement. Values stand for ?
  // or ?N.
  template <typename... Values>
  Rows run(const char* sql, const Values&... values) {
    return send(sql, std::array<Parameter, sizeof...(Values)>{parameter(values)...});
  }

  // The first column of the first row, or 0.
  template <typename... Values>
  std::int64_t number(const char* sql, const Values&... values) {
    Rows rows = run(sql, values...);
    return rows.next() ? rows.number(0) : 0;
  }

  virtual Rows send(const char* sql, std::span<const Parameter> parameters) = 0;
  // Blocks until every statement so far has been answered.
  virtual void wait() = 0;

  // Commits, or rolls back if `body` or the commit throws.
  void transaction(const std::function<void()>& body);

  // A transaction with a result. Rows that are returned unread share the commit's round trip.
  template <typename Body>
  auto ask(Body body) {
    std::optional<decltype(body())> result;
    transaction([&] { result.emplace(body()); });
    return std::move(result).value();
  }

 protected:
  virtual void begin() = 0;
  virtual void roll_back() = 0;

 private:
  template <typename Value>
  static Parameter parameter(const Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_same_v<Value, ArrayText>) {
      return &value;
    } else {
      return Parameter(value);
    }
  }
};

inline std::int64_t unix_seconds(WallClock::time_point time) { return WallClock::to_time_t(time); }

}  // namespace snakepit::server
