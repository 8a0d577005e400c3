// Runs the body of a move function for one turn.
#pragma once

#include <gtest/gtest.h>

#include "common/script/script.hpp"
#include "tests/support/fake_view.hpp"

namespace snakepit::script {

// So that a slow machine does not stop a script before the limit under test does.
constexpr Seconds kAmpleTime{60};

// The body starts on line 2.
inline Script moving(const std::string& body, std::uint64_t seed = 1, Seconds time = kAmpleTime) {
  return {{"my.lua", "function move(board)\n" + body + "\nend"}, seed, time};
}

inline std::vector<std::string> printed_by(const std::string& body, std::uint64_t seed = 1,
                                           const View& view = fake_duel()) {
  Script script = moving(body, seed);
  script.move(view, 0);
  EXPECT_EQ(script.error(), "");
  return script.printed();
}

inline std::string error_of(const std::string& body, Seconds time = kAmpleTime) {
  Script script = moving(body, 1, time);
  EXPECT_EQ(script.move(fake_duel(), 0), std::nullopt);
  return script.error();
}

}  // namespace snakepit::script
