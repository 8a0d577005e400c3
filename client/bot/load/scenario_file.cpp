// Reads a Scenario from TOML. A key that it does not know is an error, so that a misspelt one is not ignored.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <fstream>
#include <functional>

#include "client/bot/load/scenario.hpp"
#include "client/cli/room_flags.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot::load {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxFileBytes = 64 * 1024;
constexpr std::size_t kMaxListed = 1000;
constexpr int kMaxWeight = 1000;

struct Mistake {
  toml::source_index line;
  std::string cause;
};

// A value with the key that it was given for.
struct Entry {
  std::string key;
  const toml::node& node;

  [[noreturn]] void refuse(std::string_view rule) const {
    throw Mistake{node.source().begin.line, fmt::format("{} {}.", key, rule)};
  }

  template <typename Number>
  Number number(Number least, Number most) const {
    const std::optional<Number> value = node.is_number() ? node.value<Number>() : std::nullopt;
    if (value && *value >= least && *value <= most) return *value;
    refuse(fmt::format("must be a {}number from {} to {}, without quotes",
                       std::is_integral_v<Number> ? "whole " : "", least, most));
  }

  std::string text() const {
    if (!node.is_string() || node.as_string()->get().empty()) refuse("must be text in quotes");
    return node.as_string()->get();
  }

  const toml::table& table() const {
    if (!node.is_table()) refuse(fmt::format("must be a section, written [{}]", key));
    return *node.as_table();
  }

  const toml::array& tables() const {
    if (!node.is_array_of_tables()) refuse(fmt::format("must be sections, each written [[{}]]", key));
    if (node.as_array()->size() > kMaxListed) refuse(fmt::format("may come {} times at most", kMaxListed));
    return *node.as_array();
  }

  // Gives a line to a complaint from code that knows no file.
  void located(const std::function<void()>& action) const {
    try {
      action();
    } catch (const std::invalid_argument& error) {
      throw Mistake{node.source().begin.line, error.what()};
    }
  }
};

using Readers = std::map<std::string, std::function<void(const Entry&)>>;

void read_keys(const toml::table& table, const Readers& readers) {
  for (const auto& [key, node] : table) {
    const Entry entry{std::string(key.str()), node};
    const auto reader = readers.find(entry.key);
    if (reader == readers.end()) {
      std::vector<std::string_view> known;
      for (const auto& other : readers) known.push_back(other.first);
      entry.refuse(fmt::format("means nothing here. Use one of: {}", fmt::join(known, ", ")));
    }
    reader->second(entry);
  }
}

template <typename Choice, std::size_t N>
Choice read_choice(const Entry& entry, const std::array<Choice, N>& choices) {
  std::vector<std::string_view> names;
  for (const Choice choice : choices) {
    if (names.emplace_back(name_of(choice)) == ascii_lower(entry.text())) return choice;
  }
  entry.refuse(fmt::format("must be one of: {}", fmt::join(names, ", ")));
}

Stage read_stage(const toml::table& table) {
  using Kind = Stage::Kind;
  Stage stage;
  read_keys(table,
            {{"kind",
              [&](const Entry& e) {
                stage.kind = read_choice(e, std::array{Kind::Ramp, Kind::Hold, Kind::Spike});
              }},
             {"seconds",
              [&](const Entry& e) { stage.length = duration_of(e.number(kLeastSeconds, kMostSeconds)); }},
             {"players", [&](const Entry& e) { stage.players = e.number(0, kMaxConnections); }}});
  const Entry whole{"a stage", table};
  if (!table.contains("kind") || !table.contains("seconds")) whole.refuse("needs a kind and seconds");
  if (table.contains("players") == (stage.kind == Kind::Hold)) {
    whole.refuse("needs players if it is a ramp or a spike, and takes none if it is a hold");
  }
  return stage;
}

Style read_style(const toml::table& table, const fs::path& folder) {
  Style style;
  read_keys(table, {{"strategy", [&](const Entry& e) { style.strategy = read_choice(e, kStrategies); }},
                    {"script", [&](const Entry& e) { style.script = folder / e.text(); }},
                    {"weight", [&](const Entry& e) { style.weight = e.number(1, kMaxWeight); }}});
  if (table.contains("strategy") == table.contains("script")) {
    Entry{"a mix", table}.refuse("needs either a strategy or a script");
  }
  return style;
}

std::string read_room_value(const Entry& entry, const RoomOption& option) {
  switch (option.kind) {
    case RoomOption::Kind::Word: return entry.text();
    case RoomOption::Kind::Number: return std::to_string(entry.number(option.least, option.most));
    case RoomOption::Kind::Switch:
    case RoomOption::Kind::Override: break;
  }
  if (!entry.node.is_boolean()) entry.refuse("must be true or false");
  return entry.node.value_or(false) ? "on" : "off";
}

void read_room(const toml::table& table, const fs::path& folder, pb::RoomSettings& settings) {
  Readers readers;
  for (const RoomOption& option : room_options()) {
    std::string key(option.flag);
    std::replace(key.begin(), key.end(), '-', '_');
    readers[key] = [&](const Entry& entry) {
      std::string value = read_room_value(entry, option);
      std::error_code absent;
      if (entry.key == "map" && fs::is_regular_file(folder / value, absent)) value = folder / value;
      entry.located([&] { set_option(settings, option, value); });
    };
  }
  read_keys(table, readers);
}

// TOML reads `tick_late_ms.p99 = 20` as a table within the table.
void read_thresholds(const toml::table& table, const std::string& prefix, Thresholds& thresholds) {
  for (const auto& [key, node] : table) {
    const Entry entry{prefix + std::string(key.str()), node};
    if (node.is_table()) {
      read_thresholds(entry.table(), entry.key + ".", thresholds);
    } else {
      entry.located([&] { set_threshold(thresholds, entry.key, entry.node.value_or(-1.0)); });
    }
  }
}

Scenario scenario_from(const toml::table& table, const fs::path& folder) {
  // Otherwise a file that was cut to nothing would pass, having no thresholds.
  if (table.empty()) throw Mistake{1, "the scenario is empty."};
  Scenario scenario;
  const auto read_stages = [&](const Entry& entry) {
    scenario.stages.clear();
    for (const toml::node& node : entry.tables()) scenario.stages.push_back(read_stage(*node.as_table()));
    if (seconds_of(length_of(scenario)) > kMostSeconds) entry.refuse("sections may last a week at most");
  };
  const auto read_mix = [&](const Entry& entry) {
    scenario.mix.clear();
    for (const toml::node& node : entry.tables())
      scenario.mix.push_back(read_style(*node.as_table(), folder));
  };
  read_keys(table,
            {{"players", [&](const Entry& e) { scenario.players = e.number(0, kMaxConnections); }},
             {"room_size", [&](const Entry& e) { scenario.room_size = e.number(1, kMaxSeats); }},
             {"spectators", [&](const Entry& e) { scenario.spectators = e.number(0, kMaxConnections); }},
             {"slow_readers", [&](const Entry& e) { scenario.slow_readers = e.number(0, kMaxConnections); }},
             {"churn_per_second",
              [&](const Entry& e) { scenario.churn_per_second = e.number<double>(0, kMaxConnections); }},
             {"joins_per_second",
              [&](const Entry& e) { scenario.joins_per_second = e.number<double>(1, kMaxConnections); }},
             {"warm_up_seconds",
              [&](const Entry& e) { scenario.warm_up = duration_of(e.number(0.0, kMostSeconds)); }},
             {"seed", [&](const Entry& e) { scenario.seed = e.number<std::int64_t>(0, INT64_MAX); }},
             {"room", [&](const Entry& e) { read_room(e.table(), folder, scenario.room); }},
             {"thresholds", [&](const Entry& e) { read_thresholds(e.table(), "", scenario.thresholds); }},
             {"stage", read_stages},
             {"mix", read_mix}});
  return scenario;
}

}  // namespace

Scenario read_scenario(const fs::path& file) {
  const auto refusal = [&](const std::string& rest) {
    return std::invalid_argument(printable(file.string() + rest));
  };
  std::ifstream stream(file, std::ios::binary);
  std::string text(kMaxFileBytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) throw refusal(": cannot read it. Check the path.");
  text.resize(stream.gcount());
  if (text.size() > kMaxFileBytes) throw refusal(": a scenario may be 64 KiB at most.");
  if (text.find('\0') != std::string::npos) throw refusal(": this is not UTF-8 text. Save it as UTF-8.");
  try {
    return scenario_from(toml::parse(text), file.parent_path());
  } catch (const toml::parse_error& error) {
    throw refusal(fmt::format(":{}: {}.", error.source().begin.line, error.description()));
  } catch (const Mistake& mistake) {
    throw refusal(fmt::format(":{}: {}", mistake.line, mistake.cause));
  }
}

}  // namespace snakepit::client::bot::load
