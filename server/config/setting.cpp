#include "server/config/setting.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/base/text_file.hpp"

namespace snakepit::server {
namespace {

constexpr std::string_view kFileSuffix = "-file";
constexpr std::size_t kMaxSecretFileBytes = 8 * 1024;

std::string trimmed(const std::string& text) {
  constexpr const char* kBlanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlanks);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

// Any other refusal would quote its password, and as a path it would name a folder for SQLite.
bool is_misplaced_url(const GivenValue& given) {
  return given.setting->kind != Setting::Kind::Secret &&
         (given.text.find("postgresql://") != std::string::npos ||
          given.text.find("postgres://") != std::string::npos);
}

Setting file_form_of(const Setting& secret) {
  const auto put = [put_secret = secret.put](const std::string& file) {
    std::string text;
    try {
      text = trimmed(read_text_file(file, kMaxSecretFileBytes));
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("is of no use: {}", error.what()));
    }
    try {
      put_secret(text);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(fmt::format("is of no use: the text of {} {}", file, error.what()));
    }
  };
  return {secret.name + std::string(kFileSuffix),
          Setting::Kind::SecretFile,
          "FILE",
          "The same, read from a file",
          "",
          put,
          secret.group};
}

}  // namespace

std::string Setting::key() const {
  std::string text = name;
  std::replace(text.begin(), text.end(), '-', '_');
  return text;
}

std::string Setting::variable() const {
  std::string text = "SNAKEPIT_";
  for (const char c : key()) text += static_cast<char>(std::toupper(c));
  return text;
}

std::string Setting::slot() const {
  return kind == Kind::SecretFile ? name.substr(0, name.size() - kFileSuffix.size()) : name;
}

Setting switch_setting(std::string name, std::function<void(bool)> put, std::string help) {
  const auto put_text = [put = std::move(put)](const std::string& text) {
    put(choose(text, {"true", "false", "yes", "no", "on", "off", "1", "0"}) % 2 == 0);
  };
  return {std::move(name), Setting::Kind::Switch, "", std::move(help), "", put_text};
}

Setting number_setting(std::string name, std::function<void(std::int64_t)> put, std::int64_t least,
                       std::int64_t most, std::string help) {
  const auto put_text = [put = std::move(put), least, most](const std::string& text) {
    const std::string digits = trimmed(text);
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{} || *stop != '\0' || number < least || number > most) {
      throw std::invalid_argument(
          fmt::format("must be a whole number from {} to {}, not {}.", least, most, in_quotes(text)));
    }
    put(number);
  };
  return {std::move(name), Setting::Kind::Number, "N", std::move(help), "", put_text};
}

Setting number_setting(std::string name, int& target, int least, int most, std::string help) {
  Setting setting = number_setting(
      std::move(name), [&target](std::int64_t number) { target = static_cast<int>(number); }, least, most,
      std::move(help));
  setting.fallback = std::to_string(target);
  return setting;
}

Setting path_setting(std::string name, std::filesystem::path& target, std::string placeholder,
                     std::string help) {
  return {std::move(name), Setting::Kind::Path, std::move(placeholder),
          std::move(help), target.string(),     [&target](const std::string& text) { target = text; }};
}

Setting choice_setting(std::string name, std::function<void(std::size_t)> put, std::vector<std::string> words,
                       std::string help) {
  help += fmt::format(": {}", fmt::join(words, ", "));
  const auto put_text = [put = std::move(put), words = std::move(words)](const std::string& text) {
    put(choose(text, words));
  };
  return {std::move(name), Setting::Kind::Word, "WORD", std::move(help), "", put_text};
}

Setting secret_setting(std::string name, std::string& target, std::string placeholder, std::size_t most_bytes,
                       std::string help) {
  const auto put = [&target, most_bytes](const std::string& text) {
    if (text.empty()) throw std::invalid_argument("is empty. To have none, leave the setting out.");
    if (text.size() > most_bytes) throw std::invalid_argument(fmt::format("is over {} bytes.", most_bytes));
    if (printable(text) != text) throw std::invalid_argument("must be one line of UTF-8 text.");
    target = text;
  };
  return {std::move(name), Setting::Kind::Secret, std::move(placeholder), std::move(help), "", put};
}

Settings with_secret_files(const Settings& settings) {
  Settings all;
  for (const Setting& setting : settings) {
    all.push_back(setting);
    if (setting.kind == Setting::Kind::Secret) all.push_back(file_form_of(setting));
  }
  return all;
}

void GivenValue::refuse(std::string_view complaint) const {
  throw std::invalid_argument(fmt::format("{} {}{}", origin, complaint,
                                          layer == Layer::Flag ? " Run with --help for the flags." : ""));
}

std::vector<GivenValue> put_all(const std::vector<GivenValue>& values) {
  std::vector<GivenValue> effective;
  for (auto given = values.begin(); given != values.end(); ++given) {
    const auto next = std::find_if(given + 1, values.end(), [&](const GivenValue& later) {
      return later.setting->slot() == given->setting->slot();
    });
    const bool applies = next == values.end();
    if (!applies && next->layer == given->layer)
      next->refuse(fmt::format("repeats {}. Give only one.", given->origin));
    if (is_misplaced_url(*given))
      given->refuse("cannot be a database's URL. That goes in the store setting.");
    // A value that is overridden must still be valid, but a file that it names need not be there.
    if (!applies && given->setting->kind == Setting::Kind::SecretFile) continue;
    try {
      given->setting->put(given->text);
    } catch (const std::invalid_argument& error) {
      given->refuse(error.what());
    }
    if (applies) effective.push_back(*given);
  }
  return effective;
}

std::size_t choose(const std::string& word, const std::vector<std::string>& words) {
  const std::string wanted = name_key(trimmed(word));
  const auto found = std::find(words.begin(), words.end(), wanted);
  if (found != words.end()) return found - words.begin();
  throw std::invalid_argument(fmt::format("cannot be {}. Did you mean '{}'? The choices are {}.",
                                          in_quotes(word), nearest(wanted, words).word,
                                          fmt::join(words, ", ")));
}

}  // namespace snakepit::server
