#include "common/script/name_uses.hpp"

#include <map>

namespace snakepit::script {
namespace {

class NameScanner {
 public:
  explicit NameScanner(const Tokens& tokens) : tokens_(tokens) {}

  NameUses scan() {
    for (; at_ < tokens_.size(); ++at_) {
      const Token token = tokens_[at_];
      if (token.is_name()) {
        use_name(token.text);
      } else if (token.kind == Token::Kind::String && token.text.size() > 2) {
        uses_.fields.insert(token.text.substr(1, token.text.size() - 2));
      } else if (token == "function") {
        open_function();
      } else if (token == "local" || token == "for") {
        declare_list();
      } else if (is_among(token.text, "do if repeat { ( [")) {
        blocks_.push_back({token.text});
      } else if (is_among(token.text, "end until } ) ]")) {
        close_block(token == "until");
      }
    }
    return std::move(uses_);
  }

 private:
  struct Block {
    std::string_view opener;
    std::vector<std::string_view> locals;
  };

  void declare(std::string_view name) {
    uses_.locals.insert(name);
    blocks_.back().locals.push_back(name);
    ++in_scope_[name];
  }

  // Such as: a <const>, b
  void declare_list() {
    while (tokens_[at_ + 1].is_name()) {
      declare(tokens_[++at_].text);
      if (tokens_[at_ + 1] == "<") at_ += 3;
      if (tokens_[at_ + 1] != ",") return;
      ++at_;
    }
  }

  void open_function() {
    if (tokens_[at_ - 1] == "local") declare(tokens_[++at_].text);
    if (tokens_[at_ + 1].is_name()) uses_.globals.insert(tokens_[++at_].text);
    for (; is_among(tokens_[at_ + 1].text, ". :"); at_ += 2) uses_.fields.insert(tokens_[at_ + 2].text);
    blocks_.push_back({"function"});
    declare("self");
    blocks_.push_back({tokens_[++at_].text});
    for (; tokens_[at_ + 1].is_name() || is_among(tokens_[at_ + 1].text, ", ..."); ++at_) {
      if (tokens_[at_ + 1].is_name()) declare(tokens_[at_ + 1].text);
    }
    close_block(true);
    ++at_;
  }

  // Parameters outlast their parentheses, and the locals of a repeat last through its condition.
  void close_block(bool keep_locals) {
    if (blocks_.size() == 1) return;
    const Block closed = std::move(blocks_.back());
    blocks_.pop_back();
    for (const std::string_view name : closed.locals) {
      --in_scope_[name];
      if (keep_locals) declare(name);
    }
  }

  // Whether "=" follows, at once or after the other targets of: a, b.c, d[e] = ...
  bool is_assigned() const {
    constexpr int kMaxTokensAhead = 64;
    if (tokens_[at_ + 1] != "," || is_among(blocks_.back().opener, "{ ( [")) return tokens_[at_ + 1] == "=";
    for (int ahead = at_ + 1, depth = 0; ahead < at_ + kMaxTokensAhead; ++ahead) {
      const Token token = tokens_[ahead];
      depth += token == "[" ? 1 : token == "]" ? -1 : 0;
      const bool in_list =
          is_among(token.text, ", . ]") || (token.is_name() && is_among(tokens_[ahead - 1].text, ", ."));
      if (depth == 0 && !in_list) return token == "=";
    }
    return true;
  }

  void use_name(std::string_view name) {
    const Token before = tokens_[at_ - 1];
    if (before == "goto" || (before == "::" && tokens_[at_ + 1] == "::")) return;
    const bool field = before == "." || before == ":";
    if (is_assigned()) {
      if (field || blocks_.back().opener == "{") {
        uses_.fields.insert(name);
      } else if (in_scope_[name] == 0) {
        uses_.globals.insert(name);
      }
    } else if (field) {
      uses_.field_reads.push_back(at_);
    } else if (in_scope_[name] == 0) {
      uses_.global_reads.push_back(at_);
    }
  }

  const Tokens& tokens_;
  int at_ = 0;
  std::vector<Block> blocks_{Block{}};  // Brackets too.
  std::map<std::string_view, int> in_scope_;
  NameUses uses_;
};

}  // namespace

NameUses name_uses_in(const Tokens& tokens) { return NameScanner(tokens).scan(); }

}  // namespace snakepit::script
