#include "client/bot/entries/entries.hpp"

#include <fmt/format.h>

#include "client/bot/entries/battlesnake.hpp"
#include "client/bot/entries/entry_folder.hpp"
#include "client/bot/entries/program.hpp"
#include "client/bot/entries/script_file.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot::entries {
namespace {

constexpr std::string_view kCommandPrefix = "cmd:";

bool is_on_disk(const std::string& path) {
  std::error_code unreadable;
  return std::filesystem::exists(path, unreadable);
}

void add_entry(EntryList& list, contest::BotType bot, NameChoices names = {}) {
  if (list.bots.size() == kMaxEntries)
    throw std::invalid_argument(fmt::format("a match takes at most {} entries.", kMaxEntries));
  list.names.push_back(names.empty() ? NameChoices{bot.name} : std::move(names));
  list.bots.push_back(std::move(bot));
}

void add_folder(EntryList& list, const std::string& folder) {
  const std::size_t left_out_before = list.left_out.size();
  const std::vector<FoundScript> scripts = scripts_in(folder, list.left_out);
  if (scripts.empty()) {
    const std::string example =
        list.left_out.size() > left_out_before ? " Left out " + list.left_out[left_out_before] : "";
    throw std::invalid_argument(fmt::format("{} holds no .lua files.{}", folder, example));
  }
  for (const FoundScript& found : scripts)
    add_entry(list, script_file_bot(found.file), names_for_path(found.named_after));
}

void add_unnamed(EntryList& list, const std::string& word) {
  const std::string lower = ascii_lower(word);
  if (lower.starts_with(kCommandPrefix)) {
    const std::string command = word.substr(kCommandPrefix.size());
    return add_entry(list, program_bot(command), names_for_command(command));
  }
  if (word.find("://") != std::string::npos) return add_entry(list, battlesnake_bot(word));
  // A folder may well be called easy or hard.
  if (std::optional<contest::BotType> bot = contest::built_in_bot(lower);
      bot && (strategy_named(lower) || !is_on_disk(word)))
    return add_entry(list, std::move(*bot));
  if (!is_on_disk(word)) {
    throw std::invalid_argument(
        fmt::format("'{}' is not a script, a folder, an http:// URL, cmd:COMMAND, {}. Check its spelling.",
                    word, contest::kBuiltInBots));
  }
  if (std::filesystem::is_directory(word)) return add_folder(list, word);
  if (const std::string advice = advice_for_program(word); !advice.empty())
    throw std::invalid_argument(fmt::format("{}: {}", word, advice));
  add_entry(list, script_file_bot(word), names_for_path(word));
}

// A name for a folder of several entries goes before each of theirs.
void add_word(EntryList& list, const std::string& word) {
  const std::size_t equals = word.substr(0, word.find(':')).find('=');
  if (equals == std::string::npos || is_on_disk(word)) return add_unnamed(list, word);
  const std::string name = printable(trim_spaces(std::string_view(word).substr(0, equals)));
  if (name.empty()) throw std::invalid_argument(fmt::format("'{}' needs a name before the =.", word));
  const std::size_t first = list.bots.size();
  add_unnamed(list, word.substr(equals + 1));
  for (std::size_t index = first; index < list.bots.size(); ++index) {
    list.names[index] = {
        list.bots.size() == first + 1 ? name : fmt::format("{}/{}", name, list.names[index].front())};
  }
}

}  // namespace

EntryList read_entries(const std::vector<std::string>& words) {
  EntryList list;
  for (const std::string& word : words) add_word(list, word);
  const std::vector<std::string> names = distinct_names(list.names);
  for (std::size_t index = 0; index < names.size(); ++index) list.bots[index].name = names[index];
  for (std::string& line : list.left_out) line = printable(line);
  return list;
}

}  // namespace snakepit::client::bot::entries
