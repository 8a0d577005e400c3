#include "common/base/rate_limiter.hpp"

#include <gtest/gtest.h>

namespace snakepit {
namespace {

TEST(RateLimiter, GivesItsWholeAllowanceAndNoMoreAtAnySize) {
  const Time start = Time() + Seconds(1);
  for (const std::int64_t tokens : {std::int64_t{4}, std::int64_t{64} << 20, std::int64_t{1'000'000} << 20}) {
    const Rate rate{tokens, std::chrono::hours(1)};
    RateLimiter limiter;
    for (int quarter = 0; quarter < 4; ++quarter)
      EXPECT_TRUE(limiter.take(rate, start, tokens / 4)) << tokens;
    EXPECT_FALSE(limiter.take(rate, start, tokens / 4)) << tokens;
    EXPECT_EQ(limiter.wait(rate, start, tokens / 4), std::chrono::minutes(15)) << tokens;
    EXPECT_TRUE(limiter.take(rate, start + std::chrono::minutes(15), tokens / 4)) << tokens;
  }
}

}  // namespace
}  // namespace snakepit
