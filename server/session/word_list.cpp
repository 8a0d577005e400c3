#include "server/session/word_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "common/base/look_alikes.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr int kMaxColumnsOfAShortWord = 3;

std::string joined_words(const std::vector<std::string>& words) {
  return std::accumulate(words.begin(), words.end(), std::string());
}

}  // namespace

WordList::WordList(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  for (int number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    std::string line(trim_spaces(text.substr(0, std::min(end, text.substr(0, end).find('#')))));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    if (line.empty()) continue;
    std::replace(line.begin(), line.end(), '\t', ' ');
    if (printable(line) != line)
      throw std::invalid_argument(fmt::format("is not plain text in UTF-8, at line {}.", number));
    if (line.find_first_of(",;") != std::string::npos)
      throw std::invalid_argument(
          fmt::format("has a comma or semicolon at line {}. Put each word on a line of its own.", number));
    const std::string word = joined_words(skeleton_words(line));
    words_.insert(word.empty() ? name_key(line) : word);
  }
  words_.erase("");
}

bool WordList::refuses(std::string_view name) const {
  if (words_.empty()) return false;
  const std::vector<std::string> words = skeleton_words(name);
  const std::string letters = joined_words(words);
  std::set<std::size_t> edges{0};
  for (const std::string& word : words) edges.insert(*edges.rbegin() + word.size());
  for (std::size_t start = 0; start < letters.size(); ++start) {
    for (std::size_t end = start + 1; end <= letters.size(); ++end) {
      const std::string_view part = std::string_view(letters).substr(start, end - start);
      if (words_.contains(part) &&
          (columns_of(part) > kMaxColumnsOfAShortWord || (edges.contains(start) && edges.contains(end))))
        return true;
    }
  }
  // An entry with no letters, such as an emoji, is refused anywhere.
  const std::string key = name_key(name);
  for (std::size_t start = 0; start < key.size(); ++start) {
    for (std::size_t size = 1; start + size <= key.size(); ++size) {
      const std::string_view part = std::string_view(key).substr(start, size);
      if (words_.contains(part) && skeleton_words(part).empty()) return true;
    }
  }
  return false;
}

}  // namespace snakepit::server
