#include "common/script/lint.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "common/base/spelling.hpp"
#include "common/base/text.hpp"
#include "common/script/board_table.hpp"
#include "common/script/name_uses.hpp"

namespace snakepit::script {
namespace {

constexpr std::size_t kMaxWarnings = 5;
// Bounds the work of finding a spelling in a huge script.
constexpr std::size_t kMaxSpellings = 200;

constexpr std::string_view kLibraryNames = "coroutine math os string table utf8";
constexpr std::string_view kBasicNames =
    "_VERSION assert error getmetatable ipairs next pairs pcall print rawequal rawget rawlen rawset select "
    "setmetatable tonumber tostring type warn xpcall";
constexpr std::string_view kSnakeFields = "name seat head body heading length score health team";
constexpr std::string_view kOtherFields = "x y kind group exits cause killer up down left right";
constexpr std::string_view kListFields = "body snakes food walls poison hazards warps deaths";

constexpr auto kAdviceForGlobals = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"up down left right", "A direction goes in quotes: write \"{}\"."},
    {"true false nil", "Write {}, in lower case."},
    {"none null undefined", "Write nil."},
    {"abs ceil floor max min random sqrt", "Write math.{}."},
    {"insert remove sort unpack", "Write table.{}."},
    {"len", "Write #list for the length of a list."},
    {"str", "Write tostring."},
    {"range", "To count, write: for i = 1, 10 do"},
    {"io console", "To show a value, write print(value)."},
    {"require dofile loadfile import", "A script is one file: paste the other code into it."},
    {"board", "It is the argument of move(board): pass it on to your other functions."},
});

std::vector<std::string> words_of(std::initializer_list<std::string_view> lists) {
  std::istringstream text(fmt::to_string(fmt::join(lists, " ")));
  return {std::istream_iterator<std::string>(text), {}};
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& known) {
  const Spelling spelling = nearest(name, known);
  return spelling.close && name.size() > 2 ? fmt::format("Did you mean {}?", spelling.word) : "";
}

class Linter {
 public:
  explicit Linter(const Tokens& tokens) : tokens_(tokens), uses_(name_uses_in(tokens)) {
    for (int at = 0; at < tokens.size(); ++at) {
      const Token token = tokens[at];
      has_dynamic_globals_ |= is_among(token.text, "_G _ENV load");
      if (token == "=") note_assignment(at);
      if (tokens.match(at, {"[", "0", "]", "="})) indexed_from_zero_.insert(tokens[at - 1].text);
    }
  }

  std::vector<Warning> run() {
    for (const int at : uses_.global_reads) warn(at, &Linter::check_global);
    for (const int at : uses_.field_reads) warn(at, &Linter::check_field);
    for (int at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at] == "[") warn(at, &Linter::check_index);
    }
    std::stable_sort(warnings_.begin(), warnings_.end(),
                     [](const Warning& a, const Warning& b) { return a.line < b.line; });
    return std::move(warnings_);
  }

 private:
  void warn(int at, std::string (Linter::*check)(int)) {
    if (warnings_.size() == kMaxWarnings) return;
    std::string text = (this->*check)(at);
    const auto is_same = [&](const Warning& earlier) { return earlier.text == text; };
    if (!text.empty() && std::none_of(warnings_.begin(), warnings_.end(), is_same))
      warnings_.push_back({tokens_[at].line, std::move(text)});
  }

  // Notes the variables that hold a list or a library.
  void note_assignment(int equals) {
    const std::string_view target = tokens_[equals - 1].text;
    int last = equals + 1;
    if (is_among(tokens_[last].text, kLibraryNames) && tokens_[last + 1] != ".") libraries_.insert(target);
    const bool starts_list = tokens_[last] == "{" && tokens_[last + 1].kind == Token::Kind::String;
    while (tokens_[last + 1] == ".") last += 2;
    if (starts_list || (is_board_list(last) && tokens_[last + 1] != "[") ||
        tokens_.match(last - 1, {".", "path", "("}))
      lists_.insert(target);
  }

  bool is_board_list(int at) const {
    return tokens_[at - 1] == "." && is_among(tokens_[at].text, kListFields) &&
           (tokens_[at - 2] == "board" || tokens_[at - 2] == "you" ||
            !uses_.fields.contains(tokens_[at].text));
  }

  std::string check_global(int at) {
    const std::string_view name = tokens_[at].text;
    if (has_dynamic_globals_ || uses_.globals.contains(name) || is_among(name, kBasicNames) ||
        is_among(name, kLibraryNames))
      return {};
    // As in: unpack or table.unpack
    if (tokens_[at + 1] == "or" && is_among(tokens_[at - 1].text, "= (")) return {};
    if (name == "unpack" && tokens_[at - 1] == "or") return {};
    if (!spelled_.insert(name).second) return {};
    return fmt::format("{} is not defined here, so it is nil. {}", in_quotes(name), advice_for_global(name));
  }

  std::string advice_for_global(std::string_view name) const {
    const std::string lower = ascii_lower(name);
    for (const auto& [names, advice] : kAdviceForGlobals) {
      if (is_among(lower, names) && (lower != "board" || name == lower))
        return fmt::format(fmt::runtime(advice), lower);
    }
    if (uses_.locals.contains(name))
      return "A local is known only below its line, and inside its block: move it up.";
    if (is_among(name, board_fields_)) return fmt::format("Write board.{}.", name);
    if (is_among(name, kSnakeFields)) return fmt::format("Write board.you.{}.", name);
    std::vector<std::string> known = words_of({kBasicNames, kLibraryNames});
    for (const auto* defined : {&uses_.locals, &uses_.globals}) {
      for (const std::string_view other : *defined) {
        if (known.size() < kMaxSpellings && other.size() <= 32) known.emplace_back(other);
      }
    }
    const std::string guess = did_you_mean(name, known);
    return guess.empty() ? "Give it a value first or, if it is text, put it in quotes." : guess;
  }

  std::string check_field(int at) {
    const std::string_view name = tokens_[at].text;
    const std::string_view owner = tokens_[at - 2].text;
    const bool own = uses_.fields.contains(name);
    if (tokens_[at - 1] == ":") {
      const bool takes_no_self = owner == "board" && !own && is_among(name, board_fields_);
      return takes_no_self ? fmt::format("Write board.{}, with a dot and not a colon.", name) : "";
    }
    if (is_board_list(at - 2) && (!own || is_among(name, "x y length"))) {
      return is_among(name, "length len size count")
                 ? fmt::format("{0} is a list, and has no {1}. Put # before it to count it: #list.", owner,
                               name)
                 : fmt::format("{0} is a list, and has no {1}. Its first item is {0}[1].", owner,
                               in_quotes(name));
    }
    const bool of_you = tokens_.match(at - 3, {".", "you"});
    if (of_you && is_among(name, "x y")) return fmt::format("A snake has no {0}. Write you.head.{0}.", name);
    if (own || is_among(owner, kLibraryNames) || libraries_.contains(owner)) return {};
    if (owner == "board" && is_among(name, kSnakeFields))
      return fmt::format("board has no {0}. Write board.you.{0}.", name);
    if (owner == "board") return check_among("board", name, board_fields_);
    return of_you ? check_among("A snake", name, kSnakeFields) : check_spelling(name);
  }

  static std::string check_among(std::string_view owner, std::string_view name, std::string_view fields) {
    if (is_among(name, fields)) return {};
    const std::vector<std::string> known = words_of({fields});
    const std::string guess = did_you_mean(ascii_lower(name), known);
    return fmt::format("{} has no {}. {}", owner, in_quotes(name),
                       guess.empty() ? fmt::format("It has: {}.", fmt::join(known, ", ")) : guess);
  }

  // The table may be the script's own, with keys that it computes, so only a near miss is worth a warning.
  std::string check_spelling(std::string_view name) {
    const auto is_known = [&](std::string_view word) {
      return is_among(word, board_fields_) || is_among(word, kSnakeFields) || is_among(word, kOtherFields);
    };
    if (is_known(name) || spelled_.size() > kMaxSpellings || !spelled_.insert(name).second) return {};
    const std::string lower = ascii_lower(name);
    const std::string guess = is_known(lower) ? fmt::format("Write {}, in lower case.", lower)
                                              : did_you_mean(lower, words_of({board_fields_, kSnakeFields}));
    return guess.empty() ? ""
                         : fmt::format("Nothing has a field {}, so it is nil. {}", in_quotes(name), guess);
  }

  std::string check_index(int at) {
    const std::string_view list = tokens_[at - 1].text;
    if (tokens_.match(at - 2, {".", "head"}) && tokens_[at + 1].kind == Token::Kind::Number &&
        !uses_.fields.contains(list))
      return "A cell is not a list. Write head.x and head.y.";
    const bool is_list = is_board_list(at - 1) || (tokens_[at - 2] != "." && lists_.contains(list));
    if (!is_list || indexed_from_zero_.contains(list)) return {};
    if (tokens_.match(at, {"[", "0", "]"}))
      return fmt::format("Lists start at 1, so {0}[0] is nil. Write {0}[1].", list);
    if (tokens_.match(at, {"[", "math", ".", "random", "(", "0", ","}) && tokens_[at + 9] != "+")
      return fmt::format("Lists start at 1, so {0}[0] is nil. Write {0}[math.random(#{0})].", list);
    return {};
  }

  const Tokens& tokens_;
  NameUses uses_;
  std::string board_fields_ = board_field_names();
  bool has_dynamic_globals_ = false;
  std::set<std::string_view> libraries_;
  std::set<std::string_view> lists_;
  std::set<std::string_view> indexed_from_zero_;
  std::set<std::string_view> spelled_;  // Names that have been looked up.
  std::vector<Warning> warnings_;
};

}  // namespace

std::vector<Warning> lint(const Tokens& tokens) { return Linter(tokens).run(); }

}  // namespace snakepit::script
