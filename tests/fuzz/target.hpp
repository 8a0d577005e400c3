// What every fuzz target has.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace snakepit {

// Each target defines this. An exception that leaves it is a finding.
void fuzz_one(std::string_view input);

inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", promise);
  std::abort();
}

}  // namespace snakepit

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
