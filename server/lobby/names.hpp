// Who owns which name.
#pragma once

#include <string>
#include <unordered_map>
#include <variant>

#include "server/room/outbox.hpp"
#include "server/store/store.hpp"

namespace snakepit {

class Names {
 public:
  struct Grant {
    std::string name;  // As it was first spelt.
    bool is_new = false;
  };

  std::variant<Grant, Refusal> claim(const Claim& claim);

 private:
  std::unordered_map<std::string, Claim> by_key_;
};

}  // namespace snakepit
