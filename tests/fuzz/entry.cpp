#include "tests/fuzz/target.hpp"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  snakepit::fuzz_one({reinterpret_cast<const char*>(data), size});
  return 0;
}
