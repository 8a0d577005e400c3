// Who owns which name.
#pragma once

#include <string>
#include <unordered_map>
#include <variant>

#include "server/runtime/outbox.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

// The name as it was first spelt, or why not.
using Naming = std::variant<std::string, Error>;

Naming judge(const Claim& claim, const Claim& owner);

// A single host's. A cluster asks its store each time.
class NameRegistry {
 public:
  const Claim* owner_of(const std::string& name) const;
  void add(const Claim& claim);
  bool release(const std::string& name);

 private:
  std::unordered_map<std::string, Claim> by_key_;
};

}  // namespace snakepit::server
