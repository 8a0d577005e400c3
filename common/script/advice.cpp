#include "common/script/advice.hpp"

#include <fmt/format.h>

#include <array>

namespace snakepit::script {
namespace {

using AdviceRow = std::pair<std::string_view, std::string_view>;

// By symbols that Lua does not have.
constexpr auto kAdviceForSymbols = std::to_array<AdviceRow>({
    {"!= !==", "Write ~= for 'not equal'."},
    {"===", "Write == to compare."},
    {"!", "Write not in place of !."},
    {"&&", "Write and in place of &&."},
    {"||", "Write or in place of ||."},
    {"**", "Write ^ for a power."},
    {"/*", "A comment starts with --."},
    {"?", "Write if ... then ... else ... end in place of ? and :."},
});

constexpr std::string_view kAdviceForNilOperand =
    "A key that was never set is nil: check it first. Of a cell, write cell.x and cell.y, not [1] and [2].";

// By a part of Lua's message. The first that fits is used.
constexpr auto kAdviceForMessages = std::to_array<AdviceRow>({
    {"attempt to call a table value", "To go through a list, write: for _, item in ipairs(list) do"},
    {"a 'string' with a", "Write .. to join text, not +."},
    {"attempt to concatenate a table",
     "Join a cell's x and y, or write print(\"text\", value), with a comma."},
    {"attempt to concatenate a boolean", "Write tostring(value), or print(\"text\", value), with a comma."},
    {"attempt to concatenate a nil", "Write tostring(value), or print(\"text\", value), with a comma."},
    {"attempt to compare two table values", "Compare numbers, such as a.x < b.x or #a < #b."},
    {"compare nil with", kAdviceForNilOperand},
    {"compare number with nil", kAdviceForNilOperand},
    {"arithmetic on a nil value (field '?')", kAdviceForNilOperand},
    {"arithmetic on a table value", "Compute with a cell's x and y, or write board.step(cell, direction)."},
    {"has no integer representation", "Write // to divide and round down, or use math.floor."},
    {"(interval is empty)", "If that is the length of a list, check first that #list > 0."},
    {"(field 'pow')", "Write a ^ b."},
    {"(field 'round')", "Write math.floor(value + 0.5)."},
    {"(field 'getn')", "Write #list for the length of a list."},
    {"call a nil value (field 'length')", "Write #list for the length of a list."},
    {"'append')", "Write table.insert(list, item)."},
    {"'push')", "Write table.insert(list, item)."},
    {"(method 'insert')", "Write table.insert(list, item)."},
    {"index a nil value (field 'you')",
     "After board.simulate, you is nil if your snake died: check it first."},
    {"index a nil value (field '?')", "Lists start at 1, and may be empty: check that the item is there."},
    {"index a nil value (local",
     "If it came from a list: lists start at 1, and may be empty. Check it with if."},
    {"attempt to call a nil value", "There is no such function: check its spelling."},
});

std::string advice_for_token(const Tokens& tokens, int at) {
  const Token token = tokens[at];
  const Token before = tokens[at - 1];
  const Token after = tokens[at + 1];
  const bool starts_line = before.line != token.line;
  for (const auto& [symbols, advice] : kAdviceForSymbols) {
    if (is_among(token.text, symbols)) return std::string(advice);
  }
  const std::string_view target = before.is_name() && tokens[at - 2] != "." ? before.text : "x";
  if (is_among(token.text, "+= -= *= /= %= ..=")) {
    return fmt::format("Lua has no {0}. Write {1} = {1} {2} ...", token.text, target,
                       token.text.substr(0, token.text.size() - 1));
  }
  if (token == "++") return fmt::format("Lua has no ++. Write {0} = {0} + 1.", target);
  if (starts_line && (token == "//" || token == "#")) return "A comment starts with --.";
  if (token == "elif" || token == "elsif") return "Write elseif.";
  if (token == "continue" && before != "goto" && before != "::")
    return "Lua has no continue. Put the rest of the loop inside an if.";
  if (is_among(token.text, "def func fn") && after.is_name())
    return "Write: function name(arguments) ... end";
  if (is_among(token.text, "var let const int") && after.is_name())
    return fmt::format("Write local in place of {}.", token.text);
  if (token == "[" && is_among(before.text, "= ( return in")) return "A list goes in braces: {1, 2, 3}.";
  if (token == ":" && is_among(tokens[at - 2].text, "{ ,"))
    return "Write = in a table, and no quotes on its keys: {x = 1, y = 2}.";
  if ((token == ":" || (token == "{" && is_among(before.text, ") else"))) && after.line != token.line)
    return "A block has no colon or braces. Write: if ... then ... end, for ... do ... end, function ... end";
  return {};
}

std::string advice_for_line(const Tokens& tokens, int line) {
  std::string advice;
  for (int at = 0; at < tokens.size() && advice.empty(); ++at) {
    if (tokens[at].line == line) advice = advice_for_token(tokens, at);
  }
  return advice;
}

}  // namespace

std::string advice_for_syntax_error(std::string_view message, int line, const Tokens& tokens) {
  const auto says = [&](std::string_view part) { return message.find(part) != std::string_view::npos; };
  // Lua may notice only at the next token, which can be on a later line.
  int line_before = 0;
  bool has_else_if = false;
  for (int at = 0; at < tokens.size(); ++at) {
    if (tokens[at].line < line) line_before = tokens[at].line;
    has_else_if |= tokens.match(at, {"else", "if"}) && tokens[at].line == tokens[at + 1].line;
  }
  if (says("near '<\\")) return "Is there a no-break space, a curly quote or an accent outside a string?";
  for (const int suspect : {line, line_before}) {
    if (std::string advice = advice_for_line(tokens, suspect); !advice.empty()) return advice;
  }
  if (says("'then' expected near '='") || says("'do' expected near '='")) return "Write == to compare.";
  if (says("'then' expected")) return "Write: if condition then ... end";
  if (says("'do' expected") || says("'=' or 'in' expected"))
    return "Write: for i = 1, 10 do ... end, or: while condition do ... end";
  if (says("'end' expected") && has_else_if)
    return "Write elseif as one word, or give each else if its own end.";
  if (says("'end' expected"))
    return "Each function, if, for and while needs an end, and return must come last before it.";
  return {};
}

std::string advice_for_runtime_error(std::string_view message) {
  for (const auto& [part, advice] : kAdviceForMessages) {
    if (message.find(part) != std::string_view::npos) return std::string(advice);
  }
  return {};
}

}  // namespace snakepit::script
