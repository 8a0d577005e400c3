// Where a script defines and reads its variables and fields, as far as its tokens show.
#pragma once

#include <set>

#include "common/script/tokens.hpp"

namespace snakepit::script {

// Where it is unsure, it takes a name to be defined.
struct NameUses {
  std::set<std::string_view> locals;   // Of any block.
  std::set<std::string_view> globals;  // Those that the script assigns.
  std::set<std::string_view> fields;   // Those that it assigns, and the contents of its strings.
  // Indices of tokens.
  std::vector<int> global_reads;
  std::vector<int> field_reads;  // After "." or ":".
};

NameUses name_uses_in(const Tokens& tokens);

}  // namespace snakepit::script
