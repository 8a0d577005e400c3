#include "client/cli/profile.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/base/user_folder.hpp"

namespace snakepit::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSecretBytes = 24;

[[noreturn]] void cannot_write(const fs::path& file, std::error_code error) {
  throw std::runtime_error(fmt::format("cannot write {}: {}. Set XDG_CONFIG_HOME to a folder of your own.",
                                       printable(file.string()), error.message()));
}

// A finished file of mode 0600 beside `file`, ready to take its name in one step.
fs::path draft(const fs::path& file, const std::string& contents) {
  std::error_code error;
  fs::create_directories(file.parent_path(), error);
  if (error) cannot_write(file, error);
  std::string name = file.string() + ".XXXXXX";
  const int descriptor = mkstemp(name.data());
  const bool written = descriptor >= 0 &&
                       ::write(descriptor, contents.data(), contents.size()) == std::ssize(contents) &&
                       fsync(descriptor) == 0;
  error.assign(errno, std::generic_category());
  if (descriptor >= 0) ::close(descriptor);
  if (written) return name;
  unlink(name.c_str());
  cannot_write(file, error);
}

toml::table read_table(const fs::path& file) {
  std::error_code unreadable;
  if (!fs::exists(file, unreadable)) return {};
  try {
    return toml::parse_file(file.string());
  } catch (const toml::parse_error& error) {
    throw std::runtime_error(printable(fmt::format("{}:{}: {}. Mend or delete that line.", file.string(),
                                                   error.source().begin.line, error.description())));
  }
}

}  // namespace

fs::path Profile::default_folder() { return user_folder("XDG_CONFIG_HOME", ".config"); }

std::string Profile::secret() const {
  const fs::path file = folder_ / "secret.toml";
  std::error_code error;
  if (!fs::exists(file, error)) {
    const fs::path made =
        draft(file, fmt::format("# Proves that your names are yours. Keep it private.\nsecret = \"{}\"\n",
                                to_hex(random_bytes(kSecretBytes))));
    // Unlike a rename, a link fails if another client got there first; both then read the winner's.
    fs::create_hard_link(made, file, error);
    fs::remove(made);
    if (error && error != std::errc::file_exists) cannot_write(file, error);
  }
  std::string secret = read_table(file)["secret"].value_or("");
  if (secret.size() < 16 || secret.size() > 64) {
    throw std::runtime_error(
        fmt::format("{} has no secret of 16 to 64 characters. Restore it, or delete it to start anew.",
                    printable(file.string())));
  }
  return secret;
}

std::string Profile::get(std::string_view key) const {
  const fs::path file = folder_ / "profile.toml";
  for (const auto& [name, value] : read_table(file)) {
    if (ascii_lower(name.str()) != key) continue;
    if (value.is_string()) return value.value_or("");
    throw std::runtime_error(fmt::format("{}:{}: put the value of {} in quotes.", printable(file.string()),
                                         value.source().begin.line, key));
  }
  return {};
}

void Profile::set(std::string_view key, std::string_view value) const {
  const fs::path file = folder_ / "profile.toml";
  toml::table table = read_table(file);
  for (auto entry = table.begin(); entry != table.end();) {
    entry = ascii_lower(entry->first.str()) == key ? table.erase(entry) : std::next(entry);
  }
  table.insert(key, value);
  std::ostringstream text;
  text << table << '\n';
  fs::rename(draft(file, text.str()), file);
}

}  // namespace snakepit::client
