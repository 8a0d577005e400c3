// Reads the TOML files that users write: the server's config, load scenarios and client profiles.
// Errors are std::invalid_argument, with one printable line that names the file, the line and the cause.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace snakepit {

struct TomlValue {
  // Other is a date, a time, or anything that is nested deeper than these files have a use for.
  enum class Type { String, Integer, Float, Boolean, Table, Array, Other };

  std::string key;    // As written. The items of an array have the array's key.
  std::string place;  // "pit.toml:3".
  Type type = Type::Table;
  std::string text;                 // A string's contents, a number in decimal, "true" or "false".
  std::vector<TomlValue> children;  // A table's entries or an array's items, in the file's order.

  // Throws "pit.toml:3: `complaint`".
  [[noreturn]] void fail(std::string_view complaint) const;
  // Throws "pit.toml:3: key `rule`."
  [[noreturn]] void refuse(std::string_view rule) const;

  bool contains(std::string_view child_key) const;
  bool is_array_of_tables() const;

  // Each throws if the value is of another type or out of range.
  const std::string& string() const;  // Not empty.
  bool boolean() const;
  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  double number(double least, double most) const;
  const std::vector<TomlValue>& entries() const;
  const std::vector<TomlValue>& tables() const;
};

// Returns the top-level table. A file may have 64 KiB.
TomlValue read_toml(const std::filesystem::path& file);

// The file's contents with the top-level `key`, in any letter case, set to `value`. The file need not exist.
std::string toml_with_string(const std::filesystem::path& file, std::string_view key, std::string_view value);

}  // namespace snakepit
