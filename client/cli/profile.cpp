#include "client/cli/profile.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/base/user_folder.hpp"

namespace snakepit::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSecretBytes = 24;

[[noreturn]] void cannot_write(const fs::path& file, std::error_code error) {
  throw ProfileNotWritable(fmt::format("cannot write {}: {}. Set XDG_CONFIG_HOME to a folder of your own.",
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

// None if the file is absent.
std::vector<TomlValue> entries_in(const fs::path& file) try {
  std::error_code unreadable;
  return fs::exists(file, unreadable) ? read_toml(file).children : std::vector<TomlValue>();
} catch (const std::invalid_argument& error) {
  throw std::runtime_error(error.what());
}

// The value of `key`, in any letter case. Empty if the key or the file is absent.
std::string read_string(const fs::path& file, std::string_view key) {
  for (const TomlValue& entry : entries_in(file)) {
    if (ascii_lower(entry.key) != key) continue;
    if (entry.type == TomlValue::Type::String) return entry.text;
    throw std::runtime_error(printable(fmt::format("{}: put the value of {} in quotes.", entry.place, key)));
  }
  return {};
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
  std::string secret = read_string(file, "secret");
  if (secret.size() < 16 || secret.size() > 64) {
    throw std::runtime_error(
        fmt::format("{} has no secret of 16 to 64 characters. Restore it, or delete it to start anew.",
                    printable(file.string())));
  }
  return secret;
}

std::string Profile::secret_if_any() const try { return secret(); } catch (const ProfileNotWritable&) {
  return {};
}

std::string Profile::get(std::string_view key) const { return read_string(folder_ / "profile.toml", key); }

std::vector<TomlValue> Profile::entries() const { return entries_in(folder_ / "profile.toml"); }

void Profile::set(std::string_view key, std::string_view value) const {
  const fs::path file = folder_ / "profile.toml";
  try {
    fs::rename(draft(file, toml_with_string(file, key, value)), file);
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(error.what());
  }
}

}  // namespace snakepit::client
