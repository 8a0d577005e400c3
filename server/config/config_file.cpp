#include "server/config/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

using EntryType = TomlValue::Type;

constexpr std::string_view kRoomKey = "room";

// A key may be written as its flag or its variable is.
std::string plain_key(std::string_view written) { return Setting{ascii_lower(written)}.key(); }

const Setting* setting_with_key(const Settings& settings, const std::string& key) {
  const auto found =
      std::find_if(settings.begin(), settings.end(), [&](const Setting& row) { return row.key() == key; });
  return found == settings.end() ? nullptr : &*found;
}

std::string advice_for_unknown(const TomlValue& entry, const Settings& settings, const Settings& outer) {
  const std::string key = plain_key(entry.key);
  if (setting_with_key(outer, key) != nullptr) return "It is the server's: move it above the first [[room]].";
  if (entry.type == EntryType::Table || entry.is_array_of_tables()) {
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
void check_type(const GivenValue& given, EntryType type) {
  using Kind = Setting::Kind;
  const Kind kind = given.setting->kind;
  if (type == EntryType::String) return;
  if (kind == Kind::Switch) {
    if (type != EntryType::Boolean && type != EntryType::Integer) given.refuse("must be true or false.");
  } else if (kind == Kind::Number) {
    if (type != EntryType::Integer) given.refuse("must be a whole number.");
  } else if (type == EntryType::Array && kind != Kind::List) {
    given.refuse("takes one value, not a list.");
  } else if (kind != Kind::Endpoint || type != EntryType::Integer) {
    given.refuse("must be text in quotes.");
  }
}

}  // namespace

ConfigFile read_config_file(const std::filesystem::path& file) {
  TomlValue table = read_toml(file);
  ConfigFile config{.folder = file.parent_path(), .blank = table.children.empty()};
  for (TomlValue& entry : table.children) {
    if (plain_key(entry.key) != kRoomKey) {
      config.top.children.push_back(std::move(entry));
      continue;
    }
    if (entry.type != EntryType::Array || !(entry.children.empty() || entry.is_array_of_tables()))
      entry.fail("start each room with [[room]].");
    config.rooms.insert(config.rooms.end(), entry.children.begin(), entry.children.end());
  }
  return config;
}

std::vector<GivenValue> values_in(const TomlValue& section, const std::filesystem::path& folder,
                                  const Settings& settings, const Settings& outer) {
  std::vector<GivenValue> values;
  for (const TomlValue& entry : section.children) {
    const Setting* setting = setting_with_key(settings, plain_key(entry.key));
    if (setting == nullptr) {
      throw std::invalid_argument(fmt::format("{}: {} is not a setting{}. {}", entry.place,
                                              in_quotes(entry.key), outer.empty() ? "" : " of a room",
                                              advice_for_unknown(entry, settings, outer)));
    }
    GivenValue given{setting, entry.text, Layer::File, fmt::format("{}: {}", entry.place, entry.key)};
    if (entry.type == EntryType::Array && setting->kind == Setting::Kind::List) {
      for (const TomlValue& item : entry.children) {
        check_type(given, item.type);
        given.text += (given.text.empty() ? "" : ",") + item.text;
      }
    } else {
      check_type(given, entry.type);
    }
    if (given.text.find('\0') != std::string::npos) given.refuse("holds a NUL character.");
    const bool path = setting->kind == Setting::Kind::Path || setting->kind == Setting::Kind::SecretFile;
    if (path && given.text.starts_with("~/")) given.refuse("starts with ~, which only a shell expands.");
    if (path && !given.text.empty()) given.text = folder / given.text;
    values.push_back(std::move(given));
  }
  return values;
}

}  // namespace snakepit::server
