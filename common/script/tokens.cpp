#include "common/script/tokens.hpp"

#include <algorithm>

namespace snakepit::script {
namespace {

constexpr std::string_view kKeywords =
    "and break do else elseif end false for function goto if in local nil not or repeat return then true "
    "until while";
constexpr std::string_view kLongSymbols =
    "... ..= === !== .. == ~= <= >= :: // << >> != += -= *= /= %= ++ && || ** /*";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_byte(char c) { return is_digit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); }

// Each of these gives the size of what `text` starts with.

// 0 unless it starts with [[ or [==[ and the like.
std::size_t long_bracket_size(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const std::size_t second = text.find_first_not_of('=', 1);
  if (second == std::string_view::npos || text[second] != '[') return 0;
  // A closing bracket is the next "]" that comes after as many "=" as the opening one has, and another "]".
  std::size_t previous = 0;
  for (std::size_t at = second + 1; at < text.size(); ++at) {
    if (text[at] == ']' && previous != 0 && at - previous == second) return at + 1;
    if (text[at] != '=') previous = text[at] == ']' ? at : 0;
  }
  return text.size();
}

std::size_t comment_size(std::string_view text) {
  const std::size_t block = long_bracket_size(text.substr(2));
  return block != 0 ? 2 + block : std::min(text.find_first_of("\r\n"), text.size());
}

std::size_t quoted_size(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

std::size_t number_size(std::string_view text) {
  const char exponent = text.starts_with("0x") || text.starts_with("0X") ? 'p' : 'e';
  std::size_t at = 1;
  const auto is_sign = [&] {
    return (text[at] == '+' || text[at] == '-') && (text[at - 1] | ' ') == exponent;
  };
  while (at < text.size() && (is_word_byte(text[at]) || text[at] == '.' || is_sign())) ++at;
  return at;
}

Token first_token(std::string_view text, int line) {
  const auto token = [&](Token::Kind kind, std::size_t size) {
    return Token{kind, line, text.substr(0, size)};
  };
  if (text.starts_with("--")) return token(Token::Kind::None, comment_size(text));
  if (const std::size_t spaces = text.find_first_not_of(" \t\r\n\f\v"); spaces != 0)
    return token(Token::Kind::None, spaces);
  if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1])))
    return token(Token::Kind::Number, number_size(text));
  if (is_word_byte(text[0])) {
    const std::size_t size = std::find_if_not(text.begin(), text.end(), is_word_byte) - text.begin();
    return token(is_among(text.substr(0, size), kKeywords) ? Token::Kind::Keyword : Token::Kind::Name, size);
  }
  if (text[0] == '"' || text[0] == '\'') return token(Token::Kind::String, quoted_size(text));
  if (const std::size_t size = long_bracket_size(text)) return token(Token::Kind::String, size);
  std::size_t size = 3;
  while (size > 1 && !is_among(text.substr(0, size), kLongSymbols)) --size;
  return token(Token::Kind::Symbol, size);
}

// As Lua counts them: CR, LF, or one of each.
int line_breaks_in(std::string_view text) {
  int breaks = 0;
  for (std::size_t at = 0; (at = text.find_first_of("\r\n", at)) != std::string_view::npos; ++breaks) {
    at += text.substr(at, 2) == "\r\n" || text.substr(at, 2) == "\n\r" ? 2 : 1;
  }
  return breaks;
}

}  // namespace

Tokens::Tokens(std::string_view code) {
  for (int line = 1; !code.empty();) {
    const Token token = first_token(code, line);
    if (token.kind != Token::Kind::None) tokens_.push_back(token);
    line += line_breaks_in(token.text);
    code.remove_prefix(token.text.size());
  }
}

bool Tokens::match(int index, std::initializer_list<std::string_view> texts) const {
  return std::all_of(texts.begin(), texts.end(),
                     [&](std::string_view text) { return (*this)[index++] == text; });
}

bool is_among(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = 0; (at = words.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

}  // namespace snakepit::script
