#include "client/bot/entries/entry_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/base/text.hpp"

namespace snakepit::client::bot::entries {

NameChoices names_for_path(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  const fs::path whole = fs::absolute(path).lexically_normal().relative_path();
  std::error_code unreadable;
  fs::path stem = fs::is_directory(path, unreadable) ? whole.filename() : whole.stem();
  if (ascii_lower(stem.extension().string()) == ".lua") stem = stem.stem();  // As in a.lua.txt.
  NameChoices names;
  for (fs::path name : {stem, whole.filename()}) {
    names.push_back(printable(name.string()));
    for (fs::path folder = whole.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      name = folder.filename() / name;
      names.push_back(printable(name.string()));
    }
  }
  return names;
}

std::vector<std::string> distinct_names(const std::vector<NameChoices>& entries) {
  std::map<std::string, std::set<NameChoices>> claimants;
  for (const NameChoices& choices : entries) {
    for (const std::string& name : choices) claimants[name_key(name)].insert(choices);
  }
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const NameChoices& choices : entries) {
    const auto own = std::find_if(choices.begin(), choices.end(), [&](const std::string& name) {
      return claimants[name_key(name)].size() == 1;
    });
    const std::string& wanted = own != choices.end() ? *own : choices.front();
    std::string name = wanted;
    // A numbered name must not take another entry's.
    for (int number = 2;
         (name != wanted && claimants.contains(name_key(name))) || !taken.insert(name_key(name)).second;
         ++number) {
      name = fmt::format("{}-{}", wanted, number);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace snakepit::client::bot::entries
