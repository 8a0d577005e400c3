// A folder that lasts as long as a test, and whole-file reads and writes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace snakepit {

class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ / name; }

  // Returns the file's path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path path_;
};

// Empty if there is no such file.
std::string contents_of(const std::filesystem::path& file);

}  // namespace snakepit
