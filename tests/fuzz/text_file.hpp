// For the targets that fuzz a reader of files.
#pragma once

#include <fstream>

#include "common/base/text.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit {

// `read` may throw std::invalid_argument.
template <typename Read>
void read_as_file(std::string_view input, Read read) {
  // The file may name others. This keeps those inside its own, empty folder.
  if (input.find_first_of("/\\") != std::string_view::npos) return;
  static const Scratch folder;
  const std::filesystem::path file = folder / "input.toml";
  std::ofstream(file, std::ios::binary) << input;
  try {
    read(file);
  } catch (const std::invalid_argument& error) {
    require(printable(error.what()) == error.what(), "a refusal is one printable line");
  }
}

}  // namespace snakepit
