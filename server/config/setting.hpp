// One row of a table of settings, and a value that was given for it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace snakepit::server {

struct Setting {
  // A List is words separated by commas. In the file it may also be an array.
  enum class Kind { Switch, Number, Endpoint, Word, List, Path, Secret, SecretFile };

  std::string name;  // As a flag, less the dashes in front.
  Kind kind = Kind::Word;
  std::string placeholder;
  std::string help;
  std::string fallback;  // The default, if it can be written.
  // Throws std::invalid_argument with the end of a sentence that starts with the setting's name.
  std::function<void(const std::string&)> put;
  std::string group;

  std::string key() const;
  std::string variable() const;
  // A secret and its -file form are one setting, under the secret's name.
  std::string slot() const;
};

using Settings = std::vector<Setting>;

// Rows that write to `target`, whose present value is their default.
Setting switch_setting(std::string name, std::function<void(bool)> put, std::string help);
Setting number_setting(std::string name, std::function<void(std::int64_t)> put, std::int64_t least,
                       std::int64_t most, std::string help = {});
Setting number_setting(std::string name, int& target, int least, int most, std::string help);
Setting path_setting(std::string name, std::filesystem::path& target, std::string placeholder,
                     std::string help);
Setting choice_setting(std::string name, std::function<void(std::size_t)> put, std::vector<std::string> words,
                       std::string help = {});

// `words` are in the order of the enumerators.
template <typename Enum>
Setting enum_setting(std::string name, Enum& target, const std::vector<std::string>& words,
                     std::string help) {
  Setting setting = choice_setting(
      std::move(name), [&target](std::size_t index) { target = static_cast<Enum>(index); }, words,
      std::move(help));
  setting.fallback = words[static_cast<std::size_t>(target)];
  return setting;
}

// Adds the -file form after each secret.
Settings with_secret_files(const Settings& settings);
Setting secret_setting(std::string name, std::string& target, std::string placeholder, std::size_t most_bytes,
                       std::string help = {});

enum class Layer { File, Variable, Flag };

struct GivenValue {
  const Setting* setting = nullptr;
  std::string text;
  Layer layer = Layer::File;
  std::string origin;  // "--threads", "SNAKEPIT_THREADS" or "pit.toml:3: threads".

  [[noreturn]] void refuse(std::string_view complaint) const;
};

// Applies each value, in order of rising priority, and returns those that were not overridden.
std::vector<GivenValue> put_all(const std::vector<GivenValue>& values);

// The index of `word` among `words`, whatever its letter case. Throws as Setting::put does.
std::size_t choose(const std::string& word, const std::vector<std::string>& words);

}  // namespace snakepit::server
