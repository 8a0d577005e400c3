// A program of its own, since it replaces operator new.
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/server/room/random_play.hpp"

namespace {
std::size_t allocations = 0;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return operator new(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace snakepit {
namespace {

TEST(Step, AllocatesNothingInAnyMode) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const std::size_t before_setup = allocations;
    RandomPlay play(seed);
    const std::size_t before = allocations;
    ASSERT_GT(before, before_setup) << "allocations are not being counted";
    for (int tick = 0; tick < 400; ++tick) play.step(play.inputs());
    ASSERT_EQ(allocations, before) << "seed " << seed;
  }
}

}  // namespace
}  // namespace snakepit
