#include "common/base/text_file.hpp"

#include <fmt/format.h>

#include <cstring>
#include <fstream>

#include "common/base/text.hpp"

namespace snakepit {

std::string read_text_file(const std::filesystem::path& file, std::size_t max_bytes) {
  const std::string name = printable(file.string());
  std::string text(max_bytes + 1, '\0');
  std::ifstream stream(file, std::ios::binary);
  if (stream) stream.read(text.data(), std::ssize(text));
  if (!stream && !stream.eof())
    throw std::invalid_argument(fmt::format("cannot read {}: {}.", name, std::strerror(errno)));
  text.resize(stream.gcount());
  if (text.size() > max_bytes)
    throw std::invalid_argument(fmt::format("{} is over {} KiB.", name, max_bytes / 1024));
  if (text.find('\0') != std::string::npos)
    throw std::invalid_argument(fmt::format("{} is not UTF-8 text. Save it as UTF-8.", name));
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

}  // namespace snakepit
