#include "server/config/config_file.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "common/base/text.hpp"
#include "server/config/spelling.hpp"

namespace snakepit::server {
namespace {

using EntryType = Section::Entry::Type;

constexpr std::size_t kMaxConfigBytes = 64 * 1024;
// toml++ recurses for each dot of a key, with no limit of its own.
constexpr std::size_t kMaxLineBytes = 5000;
constexpr std::string_view kRoomKey = "room";

// A key may be written as its flag or its variable is.
std::string plain_key(std::string_view written) { return Setting{ascii_lower(written)}.key(); }

std::string place_in(const std::filesystem::path& file, const toml::source_region& region) {
  return fmt::format("{}:{}", file.string(), region.begin.line);
}

toml::table parse_toml(const std::filesystem::path& file) {
  const std::string text = read_text_file(file, kMaxConfigBytes);
  std::istringstream lines(text);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (line.size() > kMaxLineBytes)
      throw std::invalid_argument(
          fmt::format("{}:{}: a line may be {} bytes at most.", file.string(), number, kMaxLineBytes));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::string_view cause = error.description();
    const auto reading = [&](std::string_view what) { return cause.find(what) != std::string_view::npos; };
    const bool bare_text =
        reading("value:") || reading("floating-point:") || reading("integer:") || reading("boolean:");
    throw std::invalid_argument(fmt::format("{}: {}.{}", place_in(file, error.source()), cause,
                                            bare_text ? " Text goes in quotes." : ""));
  }
}

Section::Entry entry_of(const std::string& key, const toml::node& node, const std::string& place) {
  if (node.is_string()) return {key, EntryType::Text, node.as_string()->get(), place};
  if (node.is_integer()) return {key, EntryType::Whole, std::to_string(node.as_integer()->get()), place};
  if (node.is_boolean()) return {key, EntryType::Truth, node.value_or(false) ? "true" : "false", place};
  return {key, node.is_table() || node.is_array_of_tables() ? EntryType::Table : EntryType::Other, "", place};
}

Section section_of(const toml::table& table, const std::filesystem::path& file) {
  std::multimap<toml::source_index, Section::Entry> by_line;
  for (const auto& [key, node] : table) {
    by_line.emplace(key.source().begin.line,
                    entry_of(std::string(key.str()), node, place_in(file, key.source())));
  }
  Section section{place_in(file, table.source()), file.parent_path()};
  for (const auto& line : by_line) section.entries.push_back(line.second);
  return section;
}

const Setting* setting_with_key(const Settings& settings, const std::string& key) {
  const auto found =
      std::find_if(settings.begin(), settings.end(), [&](const Setting& row) { return row.key() == key; });
  return found == settings.end() ? nullptr : &*found;
}

std::string advice_for_unknown(const Section::Entry& entry, const Settings& settings, const Settings& outer) {
  const std::string key = plain_key(entry.key);
  if (setting_with_key(outer, key) != nullptr) return "It is the server's: move it above the first [[room]].";
  if (entry.type == EntryType::Table) {
    return nearest(key, {std::string(kRoomKey)}).close
               ? "Did you mean [[room]]?"
               : "The only sections are [[room]]: remove this heading.";
  }
  std::vector<std::string> keys;
  for (const Setting& setting : settings) keys.push_back(setting.key());
  const Spelling spelling = nearest(key, keys);
  return spelling.close ? fmt::format("Did you mean '{}'?", spelling.word)
                        : fmt::format("The nearest is '{}'.", spelling.word);
}

// Text must be in quotes, since a password of 0x10 or 1_000 would otherwise be read as another.
void check_type(const Given& given, EntryType type) {
  using Kind = Setting::Kind;
  const Kind kind = given.setting->kind;
  if (type == EntryType::Text) return;
  if (kind == Kind::Switch) {
    if (type != EntryType::Truth && type != EntryType::Whole) given.refuse("must be true or false.");
  } else if (kind == Kind::Number) {
    if (type != EntryType::Whole) given.refuse("must be a whole number.");
  } else if (kind != Kind::Endpoint || type != EntryType::Whole) {
    given.refuse("must be text in quotes.");
  }
}

}  // namespace

ConfigFile read_config_file(const std::filesystem::path& file) {
  toml::table table = parse_toml(file);
  ConfigFile config{.blank = table.empty()};
  for (auto entry = table.begin(); entry != table.end();) {
    if (plain_key(entry->first.str()) != kRoomKey) {
      ++entry;
      continue;
    }
    const toml::array* rooms = entry->second.as_array();
    if (rooms == nullptr || !(rooms->empty() || rooms->is_array_of_tables()))
      throw std::invalid_argument(place_in(file, entry->first.source()) + ": start each room with [[room]].");
    for (const toml::node& room : *rooms) config.rooms.push_back(section_of(*room.as_table(), file));
    entry = table.erase(entry);
  }
  config.top = section_of(table, file);
  return config;
}

std::vector<Given> values_in(const Section& section, const Settings& settings, const Settings& outer) {
  std::vector<Given> values;
  for (const Section::Entry& entry : section.entries) {
    const Setting* setting = setting_with_key(settings, plain_key(entry.key));
    if (setting == nullptr) {
      throw std::invalid_argument(fmt::format("{}: {} is not a setting{}. {}", entry.place,
                                              in_quotes(entry.key), outer.empty() ? "" : " of a room",
                                              advice_for_unknown(entry, settings, outer)));
    }
    Given given{setting, entry.text, Layer::File, fmt::format("{}: {}", entry.place, entry.key)};
    check_type(given, entry.type);
    if (given.text.find('\0') != std::string::npos) given.refuse("holds a NUL character.");
    const bool path = setting->kind == Setting::Kind::Path || setting->kind == Setting::Kind::SecretFile;
    if (path && given.text.starts_with("~/")) given.refuse("starts with ~, which only a shell expands.");
    if (path && !given.text.empty()) given.text = section.folder / given.text;
    values.push_back(std::move(given));
  }
  return values;
}

}  // namespace snakepit::server
