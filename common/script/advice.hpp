// What to write instead, for the errors that newcomers to Lua make. Each gives a sentence, or nothing.
#pragma once

#include <string>

#include "common/script/tokens.hpp"

namespace snakepit::script {

std::string advice_for_syntax_error(std::string_view message, int line, const Tokens& tokens);
std::string advice_for_runtime_error(std::string_view message);

}  // namespace snakepit::script
