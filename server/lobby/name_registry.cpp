#include "server/lobby/name_registry.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kDigestBytes = 32;

bool proves_old_secret(const NameRequest& request, const Claim& owner) {
  return owner.secret_digest.size() == kDigestBytes &&
         same_secret(request.secret_mac, hmac(owner.secret_digest, request.transcript));
}

}  // namespace

NameResult claim_name_in(NameTable& names, const NameRequest& request, Admission& admission, Time now) {
  const std::string key = "ed25519:" + request.public_key;
  std::optional<Claim> owner = names.owner_of(request.name);
  if (!owner) {
    if (std::optional<Error> error = admission.spend(request.client, Quota::NewNames, now)) return *error;
    owner = names.claim({request.name, key});
  }
  if (proves_old_secret(request, *owner)) owner = names.claim({owner->name, key, owner->secret_digest});
  if (owner->secret_digest == key) return owner->name;
  return admission.rejections().reject(
      RejectReason::Name, pb::ERROR_CODE_NAME_TAKEN,
      fmt::format("The name {} is taken: it belongs to someone else on this server. Choose another.",
                  request.name));
}

void NameRegistry::load(const std::vector<Claim>& stored) {
  for (const Claim& claim : stored) by_key_.try_emplace(name_key(claim.name), claim);
}

std::optional<Claim> NameRegistry::owner_of(const std::string& name) {
  const auto found = by_key_.find(name_key(name));
  return found == by_key_.end() ? std::nullopt : std::optional(found->second);
}

// Nothing can come between owner_of() and this on the one thread, so the claim always holds.
Claim NameRegistry::claim(const Claim& claim) {
  writer_.save_claim(claim);
  return by_key_[name_key(claim.name)] = {claim.name, claim.secret_digest};
}

bool NameRegistry::release(const std::string& name) { return by_key_.erase(name_key(name)) > 0; }

}  // namespace snakepit::server
