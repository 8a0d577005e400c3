// Reads a Scenario from TOML. A key that it does not know is an error, so that a misspelt one is not ignored.
#include <fmt/ranges.h>

#include <functional>

#include "client/cli/room_flags.hpp"
#include "client/load/scenario.hpp"
#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/base/toml_reader.hpp"

namespace snakepit::client::load {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxListed = 1000;
constexpr int kMaxWeight = 1000;

using Entry = const TomlValue&;
using Readers = std::map<std::string, std::function<void(Entry)>>;

int read_int(Entry entry, int least, int most) { return static_cast<int>(entry.integer(least, most)); }

const std::vector<TomlValue>& read_sections(Entry entry) {
  if (entry.tables().size() > kMaxListed) entry.refuse(fmt::format("may come {} times at most", kMaxListed));
  return entry.tables();
}

// Adds the entry's file and line to an error from `action`.
void at_line_of(Entry entry, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::invalid_argument& error) {
    entry.fail(error.what());
  }
}

[[noreturn]] void refuse_word(Entry entry, std::string_view rule, std::string_view word,
                              const std::vector<std::string>& known) {
  const Spelling spelling = nearest(ascii_lower(word), known);
  entry.fail(fmt::format("{} {}: {}.{}", entry.key, rule, fmt::join(known, ", "),
                         spelling.close ? " Did you mean '" + spelling.word + "'?" : ""));
}

void read_keys(Entry table, const Readers& readers) {
  for (Entry entry : table.entries()) {
    const auto reader = readers.find(entry.key);
    if (reader == readers.end()) {
      std::vector<std::string> known;
      known.reserve(readers.size());
      for (const auto& other : readers) known.push_back(other.first);
      refuse_word(entry, "means nothing here. Use one of", entry.key, known);
    }
    reader->second(entry);
  }
}

std::size_t index_among(Entry entry, const std::vector<std::string>& words) {
  const auto found = std::find(words.begin(), words.end(), ascii_lower(entry.string()));
  if (found == words.end()) refuse_word(entry, "must be one of", entry.text, words);
  return found - words.begin();
}

template <typename Choice, std::size_t N>
Choice read_choice(Entry entry, const std::array<Choice, N>& choices) {
  std::vector<std::string> names;
  names.reserve(N);
  for (const Choice choice : choices) names.emplace_back(name_of(choice));
  return choices[index_among(entry, names)];
}

Stage read_stage(Entry table) {
  using Kind = Stage::Kind;
  Stage stage;
  read_keys(table,
            {{"kind",
              [&](Entry e) {
                stage.kind = read_choice(e, std::array{Kind::Ramp, Kind::Hold, Kind::Spike});
              }},
             {"seconds", [&](Entry e) { stage.length = duration_of(e.number(kLeastSeconds, kMostSeconds)); }},
             {"players", [&](Entry e) { stage.players = read_int(e, 0, kMaxConnections); }}});
  if (!table.contains("kind") || !table.contains("seconds")) table.fail("a stage needs a kind and seconds.");
  if (table.contains("players") == (stage.kind == Kind::Hold))
    table.fail("a stage needs players if it is a ramp or a spike, and takes none if it is a hold.");
  return stage;
}

Style read_style(Entry table, const fs::path& folder) {
  Style style;
  read_keys(table, {{"strategy", [&](Entry e) { style.strategy = read_choice(e, kStrategies); }},
                    {"script", [&](Entry e) { style.script = folder / e.string(); }},
                    {"weight", [&](Entry e) { style.weight = read_int(e, 1, kMaxWeight); }}});
  if (table.contains("strategy") == table.contains("script"))
    table.fail("a mix needs either a strategy or a script.");
  return style;
}

std::string read_room_value(Entry entry, const RoomOption& option) {
  switch (option.kind) {
    case RoomOption::Kind::Word:
      if (option.choices.empty()) return entry.string();
      return std::string(option.choices[index_among(entry, {option.choices.begin(), option.choices.end()})]);
    case RoomOption::Kind::Number:
      return std::to_string(
          entry.integer(static_cast<std::int64_t>(option.range.least),
                        static_cast<std::int64_t>(std::min<std::uint64_t>(option.range.most, INT64_MAX))));
    case RoomOption::Kind::Switch:
    case RoomOption::Kind::Override: break;
  }
  return entry.boolean() ? "on" : "off";
}

void read_room(Entry table, const fs::path& folder, pb::RoomSettings& settings) {
  Readers readers;
  for (const RoomOption& option : room_options()) {
    if (option.scope.bots_only) continue;
    readers[option.key()] = [&](Entry entry) {
      std::string value = read_room_value(entry, option);
      std::error_code absent;
      if (entry.key == "map" && fs::is_regular_file(folder / value, absent)) value = folder / value;
      at_line_of(entry, [&] { set_room_flag(settings, option, value); });
    };
  }
  read_keys(table, readers);
}

// TOML reads `tick_late_ms.p99 = 20` as a table within the table.
void read_thresholds(Entry table, const std::string& prefix, Thresholds& thresholds) {
  for (Entry entry : table.entries()) {
    if (entry.type == TomlValue::Type::Table) {
      read_thresholds(entry, prefix + entry.key + ".", thresholds);
    } else {
      // Text must say which bound it is.
      const bool plain_text =
          entry.type == TomlValue::Type::String && entry.text.find('=') == std::string::npos;
      at_line_of(entry, [&] { set_threshold(thresholds, prefix + entry.key, plain_text ? "" : entry.text); });
    }
  }
}

}  // namespace

Scenario read_scenario(const fs::path& file) {
  const TomlValue table = read_toml(file);
  const fs::path folder = file.parent_path();
  // Otherwise a file that was cut to nothing would pass, having no thresholds.
  if (table.children.empty()) table.fail("the scenario is empty.");
  Scenario scenario;
  const auto read_stages = [&](Entry entry) {
    scenario.stages.clear();
    for (Entry section : read_sections(entry)) scenario.stages.push_back(read_stage(section));
    if (seconds_of(length_of(scenario)) > kMostSeconds) entry.refuse("sections may last a week at most");
  };
  const auto read_mix = [&](Entry entry) {
    scenario.mix.clear();
    for (Entry section : read_sections(entry)) scenario.mix.push_back(read_style(section, folder));
  };
  read_keys(table,
            {{"players", [&](Entry e) { scenario.players = read_int(e, 0, kMaxConnections); }},
             {"room_size", [&](Entry e) { scenario.room_size = read_int(e, 1, kMaxSeats); }},
             {"spectators", [&](Entry e) { scenario.spectators = read_int(e, 0, kMaxConnections); }},
             {"slow_readers", [&](Entry e) { scenario.slow_readers = read_int(e, 0, kMaxConnections); }},
             {"churn_per_second", [&](Entry e) { scenario.churn_per_second = e.number(0, kMaxConnections); }},
             {"joins_per_second", [&](Entry e) { scenario.joins_per_second = e.number(1, kMaxConnections); }},
             {"warm_up_seconds", [&](Entry e) { scenario.warm_up = duration_of(e.number(0, kMostSeconds)); }},
             {"seed", [&](Entry e) { scenario.seed = e.integer(0, INT64_MAX); }},
             {"room", [&](Entry e) { read_room(e, folder, scenario.room); }},
             {"thresholds", [&](Entry e) { read_thresholds(e, "", scenario.thresholds); }},
             {"heartbeats", [&](Entry e) { scenario.heartbeats = e.boolean(); }},
             {"stop_early", [&](Entry e) { scenario.stop_early = e.boolean(); }},
             {"stage", read_stages},
             {"mix", read_mix}});
  return scenario;
}

}  // namespace snakepit::client::load
