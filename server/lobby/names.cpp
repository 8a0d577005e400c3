#include "server/lobby/names.hpp"

#include <fmt/core.h>

#include "common/protocol/text.hpp"

namespace snakepit {

std::variant<Names::Grant, Refusal> Names::claim(const Claim& claim) {
  const auto [entry, is_new] = by_key_.try_emplace(name_key(claim.name), claim);
  // These are digests, so how long the comparison takes tells nothing of the secret.
  if (entry->second.secret_digest == claim.secret_digest) return Grant{entry->second.name, is_new};
  return Refusal{
      pb::ERROR_CODE_NAME_TAKEN,
      fmt::format("The name {} is taken: it belongs to someone else on this server. Choose another.",
                  claim.name)};
}

}  // namespace snakepit
