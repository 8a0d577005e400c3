#include "client/replay/saved_file.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <fstream>

#include "common/base/text.hpp"

namespace snakepit::client {

std::string file_name_part(std::string_view text) {
  std::string part;
  for (const char c : ascii_lower(text.substr(0, 32)) + '-') {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      part += c;
    } else if (!part.empty() && part.back() != '-') {
      part += '-';
    }
  }
  return part;
}

std::filesystem::path save_file(const std::filesystem::path& folder, const std::string& name,
                                std::string_view bytes) {
  std::filesystem::path file = folder / name;
  // A full disk must not spoil a copy that was saved before.
  const std::filesystem::path part = folder / (name + ".part");
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error) {
    std::ofstream stream(part, std::ios::binary);
    stream << bytes;
    stream.close();
    if (!stream) error.assign(errno, std::generic_category());
  }
  if (!error) std::filesystem::rename(part, file, error);
  if (!error) return file;
  const std::string cause = error.message();
  std::filesystem::remove(part, error);
  throw std::runtime_error(fmt::format("Cannot save into {}: {}.", printable(folder.string()), cause));
}

std::string local_time_text(std::int64_t unix_seconds, const char* format) {
  const std::time_t time = unix_seconds;
  std::tm parts{};
  std::array<char, 64> text{};
  if (unix_seconds <= 0 || localtime_r(&time, &parts) == nullptr) return {};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace snakepit::client
