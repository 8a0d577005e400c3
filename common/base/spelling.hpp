// What a misspelt word was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace snakepit {

struct Spelling {
  std::string word;
  bool close = false;  // Likely to be what was meant, not merely the nearest.
};

// `words` must not be empty.
Spelling nearest(std::string_view word, const std::vector<std::string>& words);

// The user's word for a message, cut if it is long.
std::string in_quotes(std::string_view word);

}  // namespace snakepit
