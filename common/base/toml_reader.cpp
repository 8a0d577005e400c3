#include "common/base/toml_reader.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <sstream>

#include "common/base/text.hpp"
#include "common/base/text_file.hpp"

namespace snakepit {
namespace {

constexpr std::size_t kMaxTomlBytes = std::size_t{64} * 1024;
constexpr std::size_t kMaxTomlLineBytes = 5000;
constexpr int kMaxTomlDots = 5000;
constexpr int kMaxTomlDepth = 8;

[[noreturn]] void fail_at(const std::filesystem::path& file, std::size_t line, std::string_view complaint) {
  throw std::invalid_argument(printable(fmt::format("{}:{}: {}", file.string(), line, complaint)));
}

// toml++ recurses once for each dot of a key, without a limit, and keys nest across lines through arrays.
// Limiting the dots in the whole file therefore limits the stack. A run of dots is never part of a key.
void check_nesting(const std::filesystem::path& file, const std::string& text) {
  std::istringstream lines(text);
  std::size_t number = 1;
  int dots = 0;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.size() > kMaxTomlLineBytes)
      fail_at(file, number, fmt::format("a line may be {} bytes at most.", kMaxTomlLineBytes));
    for (std::size_t i = 0; i < line.size(); ++i) dots += line[i] == '.' && line[i + 1] != '.' ? 1 : 0;
    if (dots > kMaxTomlDots)
      fail_at(file, number, fmt::format("a file may hold {} dots at most.", kMaxTomlDots));
  }
}

toml::table parse_toml(const std::filesystem::path& file) {
  const std::string text = read_text_file(file, kMaxTomlBytes);
  check_nesting(file, text);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::string_view cause = error.description();
    const auto mentions = [&](std::string_view what) { return cause.find(what) != std::string_view::npos; };
    const bool bare_text =
        mentions("value:") || mentions("floating-point:") || mentions("integer:") || mentions("boolean:");
    fail_at(file, error.source().begin.line,
            fmt::format("{}.{}", cause, bare_text ? " Text goes in quotes." : ""));
  }
}

TomlValue convert(const toml::node& node, std::string_view key, const std::string& file, int depth) {
  using Type = TomlValue::Type;
  TomlValue value{std::string(key), fmt::format("{}:{}", file, node.source().begin.line), Type::Other};
  if (const auto* string = node.as_string()) {
    value.type = Type::String;
    value.text = string->get();
  } else if (const auto* integer = node.as_integer()) {
    value.type = Type::Integer;
    value.text = std::to_string(integer->get());
  } else if (const auto* real = node.as_floating_point()) {
    value.type = Type::Float;
    value.text = fmt::format("{}", real->get());
  } else if (const auto* boolean = node.as_boolean()) {
    value.type = Type::Boolean;
    value.text = boolean->get() ? "true" : "false";
  } else if (node.is_array() && depth < kMaxTomlDepth) {
    value.type = Type::Array;
    for (const toml::node& item : *node.as_array())
      value.children.push_back(convert(item, key, file, depth + 1));
  } else if (node.is_table() && depth < kMaxTomlDepth) {
    value.type = Type::Table;
    std::multimap<toml::source_index, TomlValue> by_line;
    for (const auto& [name, entry] : *node.as_table())
      by_line.emplace(name.source().begin.line, convert(entry, name.str(), file, depth + 1));
    for (auto& entry : by_line) value.children.push_back(std::move(entry.second));
  }
  return value;
}

}  // namespace

void TomlValue::fail(std::string_view complaint) const {
  throw std::invalid_argument(printable(fmt::format("{}: {}", place, complaint)));
}

void TomlValue::refuse(std::string_view rule) const { fail(fmt::format("{} {}.", key, rule)); }

bool TomlValue::contains(std::string_view child_key) const {
  return std::any_of(children.begin(), children.end(),
                     [&](const TomlValue& child) { return child.key == child_key; });
}

bool TomlValue::is_array_of_tables() const {
  return type == Type::Array && !children.empty() &&
         std::all_of(children.begin(), children.end(),
                     [](const TomlValue& child) { return child.type == Type::Table; });
}

const std::string& TomlValue::string() const {
  if (type != Type::String || text.empty()) refuse("must be text in quotes");
  return text;
}

bool TomlValue::boolean() const {
  if (type != Type::Boolean) refuse("must be true or false");
  return text == "true";
}

std::int64_t TomlValue::integer(std::int64_t least, std::int64_t most) const {
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (type == Type::String || error != std::errc{} || *stop != '\0' || value < least || value > most)
    refuse(fmt::format("must be a whole number from {} to {}, without quotes", least, most));
  return value;
}

double TomlValue::number(double least, double most) const {
  double value = 0;
  const std::errc error = std::from_chars(text.data(), text.data() + text.size(), value).ec;
  const bool in_range = value >= least && value <= most;  // False for NaN.
  if (type == Type::String || error != std::errc{} || !in_range)
    refuse(fmt::format("must be a number from {} to {}, without quotes", least, most));
  return value;
}

const std::vector<TomlValue>& TomlValue::entries() const {
  if (type != Type::Table) refuse(fmt::format("must be a section, written [{}]", key));
  return children;
}

const std::vector<TomlValue>& TomlValue::tables() const {
  if (!is_array_of_tables()) refuse(fmt::format("must be sections, each written [[{}]]", key));
  return children;
}

TomlValue read_toml(const std::filesystem::path& file) {
  return convert(parse_toml(file), "", file.string(), 0);
}

std::string toml_with_string(const std::filesystem::path& file, std::string_view key,
                             std::string_view value) {
  std::error_code unreadable;
  toml::table table = std::filesystem::exists(file, unreadable) ? parse_toml(file) : toml::table{};
  for (auto entry = table.begin(); entry != table.end();)
    entry = ascii_lower(entry->first.str()) == key ? table.erase(entry) : std::next(entry);
  table.insert(key, value);
  std::ostringstream text;
  text << table << '\n';
  return text.str();
}

}  // namespace snakepit
