#include "client/bot/entries/entries.hpp"

#include <fmt/format.h>

#include <set>

#include "client/bot/entries/battlesnake.hpp"
#include "client/bot/entries/program.hpp"
#include "client/bot/entries/script_file.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot::entries {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kCommandPrefix = "cmd:";
// Several times what a turn's instructions take on a slow machine, so that those decide and the clock does
// not.
constexpr Seconds kContestProcessorTime{3};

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

// Nothing if the word is neither [NAME=]URL nor [NAME=]cmd:COMMAND.
std::optional<contest::BotType> external_entry(std::string_view word) {
  const std::size_t equals = word.substr(0, word.find(':')).find('=');
  const bool named = equals != std::string_view::npos && equals > 0;
  const std::string_view rest = named ? word.substr(equals + 1) : word;
  const bool is_command = ascii_lower(rest).starts_with(kCommandPrefix);
  if (!is_command && rest.find("://") == std::string_view::npos) return std::nullopt;
  contest::BotType entry =
      is_command ? program_bot(rest.substr(kCommandPrefix.size())) : battlesnake_bot(rest);
  if (named) entry.name = printable(word.substr(0, equals));
  return entry;
}

void make_names_distinct(std::vector<contest::BotType>& entries) {
  std::set<std::string> taken;
  for (contest::BotType& entry : entries) {
    const std::string wanted = entry.name;
    for (int number = 2; !taken.insert(name_key(entry.name)).second; ++number) {
      entry.name = fmt::format("{}-{}", wanted, number);
    }
  }
}

}  // namespace

std::vector<contest::BotType> read_entries(const std::vector<std::string>& words) {
  std::vector<contest::BotType> entries;
  const auto add = [&](contest::BotType entry) {
    entries.push_back(std::move(entry));
    if (entries.size() <= kMaxEntries) return;
    throw std::invalid_argument(fmt::format("a match takes at most {} entries.", kMaxEntries));
  };
  for (const std::string& word : words) {
    std::error_code unreadable;
    if (const std::optional<Strategy> strategy = strategy_named(ascii_lower(word))) {
      add(contest::strategy_bot(*strategy));
    } else if (std::optional<contest::BotType> entry = external_entry(word)) {
      add(std::move(*entry));
    } else if (fs::is_directory(word, unreadable)) {
      for (const fs::path& script : scripts_in(word)) add(script_file_bot(script, kContestProcessorTime));
    } else if (fs::exists(word, unreadable)) {
      add(script_file_bot(word, kContestProcessorTime));
    } else {
      throw std::invalid_argument(
          fmt::format("'{}' is not a script, a folder, an http:// URL, cmd:COMMAND, wander, greedy or "
                      "survivor. Check its "
                      "spelling.",
                      word));
    }
  }
  make_names_distinct(entries);
  return entries;
}

}  // namespace snakepit::client::bot::entries
