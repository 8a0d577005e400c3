// The words that new names may not contain.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace snakepit::server {

constexpr const char* kRefusedNameMessage = "This server does not allow that name. Choose another.";

class WordList {
 public:
  WordList() = default;
  // The text has a word or phrase on each line, and comments after #. Throws std::invalid_argument with the
  // end of a sentence about the file.
  explicit WordList(std::string_view text);

  // Ignores letter case, accents, look-alikes, and whatever separates the letters. A word of up to three
  // letters counts only where it stands alone, since many harmless names contain it.
  bool refuses(std::string_view name) const;
  std::size_t size() const { return words_.size(); }

 private:
  std::set<std::string, std::less<>> words_;  // As skeleton_words() spells them, joined.
};

}  // namespace snakepit::server
