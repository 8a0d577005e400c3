#include "client/bot/match/entries.hpp"

#include <fmt/format.h>

#include <set>

#include "client/bot/battlesnake.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> scripts_in(const fs::path& folder) {
  std::vector<fs::path> scripts;
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    // Hidden files are editors' locks, and what macOS adds to an archive.
    const bool hidden = file.path().filename().string().starts_with('.');
    if (!hidden && ascii_lower(file.path().extension().string()) == ".lua" && file.is_regular_file()) {
      scripts.push_back(file.path());
    }
  }
  if (scripts.empty()) throw std::invalid_argument(fmt::format("{} holds no .lua files.", folder.string()));
  std::sort(scripts.begin(), scripts.end());
  return scripts;
}

BotType url_entry(std::string_view word) {
  const std::size_t equals = word.substr(0, word.find("://")).find('=');
  if (equals == std::string_view::npos || equals == 0) return battlesnake_bot(word);
  return {printable(word.substr(0, equals)), battlesnake_bot(word.substr(equals + 1)).make};
}

void make_names_distinct(std::vector<BotType>& entries) {
  std::set<std::string> taken;
  for (BotType& entry : entries) {
    const std::string wanted = entry.name;
    for (int number = 2; !taken.insert(name_key(entry.name)).second; ++number) {
      entry.name = fmt::format("{}-{}", wanted, number);
    }
  }
}

}  // namespace

bool names_a_url(std::string_view word) { return word.find("://") != std::string_view::npos; }

std::vector<BotType> read_entries(const std::vector<std::string>& words) {
  std::vector<BotType> entries;
  const auto add = [&](BotType entry) {
    entries.push_back(std::move(entry));
    if (entries.size() <= kMaxEntries) return;
    throw std::invalid_argument(fmt::format("a match takes at most {} entries.", kMaxEntries));
  };
  for (const std::string& word : words) {
    std::error_code unreadable;
    if (const std::optional<Strategy> strategy = strategy_named(ascii_lower(word))) {
      add(strategy_bot(*strategy));
    } else if (names_a_url(word)) {
      add(url_entry(word));
    } else if (fs::is_directory(word, unreadable)) {
      for (const fs::path& script : scripts_in(word)) add(script_bot(script));
    } else if (fs::exists(word, unreadable)) {
      add(script_bot(word));
    } else {
      throw std::invalid_argument(fmt::format(
          "'{}' is not a script, a folder, an http:// URL, wander, greedy or survivor. Check its spelling.",
          word));
    }
  }
  if (entries.size() < 2)
    throw std::invalid_argument("a match needs two entries. Add one, such as survivor.");
  make_names_distinct(entries);
  return entries;
}

}  // namespace snakepit::client::bot
