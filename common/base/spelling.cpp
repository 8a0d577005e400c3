#include "common/base/spelling.hpp"

#include <algorithm>

#include "common/base/text.hpp"

namespace snakepit {
namespace {

constexpr std::size_t kLongestWord = 64;

// Letters added, dropped, changed or swapped.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      std::size_t& here = edits[i][j];
      here = i + j;
      if (i == 0 || j == 0) continue;
      here = std::min(std::min(edits[i - 1][j], edits[i][j - 1]) + 1,
                      edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        here = std::min(here, edits[i - 2][j - 2] + 1);
    }
  }
  return edits.back().back();
}

}  // namespace

Spelling nearest(std::string_view word, const std::vector<std::string>& words) {
  word = word.substr(0, kLongestWord);
  const std::size_t max_typos = std::clamp<std::size_t>(word.size() / 3, 1, 2);
  // Typos rank first, then shortened or lengthened names such as "bots" or "tls_certificate".
  const auto rank = [&](std::string_view other) {
    const std::size_t edits = edits_between(word, other);
    const bool part = std::min(word.size(), other.size()) >= 4 &&
                      (other.find(word) != std::string_view::npos || word.starts_with(other));
    return std::pair(edits <= max_typos ? 0 : part ? 1 : 2, edits);
  };
  const auto best = std::min_element(words.begin(), words.end(),
                                     [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return {*best, rank(*best).first < 2};
}

std::string in_quotes(std::string_view word) {
  return "'" + printable(word.substr(0, kLongestWord)) + (word.size() > kLongestWord ? "...'" : "'");
}

}  // namespace snakepit
