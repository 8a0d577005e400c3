// The server's config file is taken, or refused with one printable line.
#include "server/config/config.hpp"
#include "tests/fuzz/text_file.hpp"

namespace snakepit {

void fuzz_one(std::string_view input) {
  read_as_file(input, [](const std::filesystem::path& file) {
    server::load_config({.flags = {{"config", file.string()}}}, server::Purpose::Serving);
  });
}

}  // namespace snakepit
