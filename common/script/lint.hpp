// Finds what a script reads that can only be nil, which Lua would not report, or only later and elsewhere.
#pragma once

#include <string>

#include "common/script/tokens.hpp"

namespace snakepit::script {

struct Warning {
  int line = 0;
  std::string text;  // What is wrong, and what to write.
};

// The first few, by line.
std::vector<Warning> lint(const Tokens& tokens);

}  // namespace snakepit::script
