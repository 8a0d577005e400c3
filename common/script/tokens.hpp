// Splits Lua source into tokens. It takes any text, and is exact for text that compiles.
#pragma once

#include <string_view>
#include <vector>

namespace snakepit::script {

struct Token {
  enum class Kind { None, Name, Keyword, Number, String, Symbol };

  Kind kind = Kind::None;
  int line = 0;
  std::string_view text;  // A part of the source. A string has its quotes.

  bool is_name() const { return kind == Kind::Name; }
  bool operator==(std::string_view other) const { return text == other; }
};

class Tokens {
 public:
  // Comments are left out. Other languages' operators, such as != and +=, are one symbol each.
  explicit Tokens(std::string_view code);

  int size() const { return static_cast<int>(tokens_.size()); }
  // Out of range, it is an empty token, so that callers can look around freely.
  Token operator[](int index) const { return index >= 0 && index < size() ? tokens_[index] : Token{}; }
  // Whether the tokens from `index` on are these.
  bool match(int index, std::initializer_list<std::string_view> texts) const;

 private:
  std::vector<Token> tokens_;
};

// Whether `word` is one of the space-separated `words`.
bool is_among(std::string_view word, std::string_view words);

}  // namespace snakepit::script
