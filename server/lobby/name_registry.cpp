#include "server/lobby/name_registry.hpp"

#include <fmt/core.h>

#include "common/base/text.hpp"

namespace snakepit::server {

Naming judge(const Claim& claim, const Claim& owner) {
  // These are digests, so how long the comparison takes tells nothing of the secret.
  if (owner.secret_digest == claim.secret_digest) return owner.name;
  return Error{pb::ERROR_CODE_NAME_TAKEN,
               fmt::format("The name {} is taken: it belongs to someone else on this server. Choose another.",
                           claim.name)};
}

const Claim* NameRegistry::owner_of(const std::string& name) const {
  const auto found = by_key_.find(name_key(name));
  return found == by_key_.end() ? nullptr : &found->second;
}

void NameRegistry::add(const Claim& claim) { by_key_.try_emplace(name_key(claim.name), claim); }

bool NameRegistry::release(const std::string& name) { return by_key_.erase(name_key(name)) > 0; }

}  // namespace snakepit::server
