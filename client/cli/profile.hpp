// What a client remembers between runs, in $XDG_CONFIG_HOME/snakepit. Several clients may share it at once.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

#include "common/base/toml_reader.hpp"

namespace snakepit::client {

struct ProfileNotWritable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Every call throws std::runtime_error with a line that names the file and the cause.
class Profile {
 public:
  explicit Profile(std::filesystem::path folder = default_folder()) : folder_(std::move(folder)) {}
  static std::filesystem::path default_folder();

  // What proves this user's names. It is made on first use, in a file that only its owner can read.
  std::string secret() const;
  // Empty if there is none and none can be saved.
  std::string secret_if_any() const;

  // A setting in profile.toml, such as "name" or "server". Empty if it is not set.
  std::string get(std::string_view key) const;
  std::vector<TomlValue> entries() const;
  // Changes one setting and keeps the rest, those of later releases included.
  void set(std::string_view key, std::string_view value) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace snakepit::client
