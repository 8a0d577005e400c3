#include "common/protocol/name_proof.hpp"

#include "common/base/crypto.hpp"

namespace snakepit {
namespace {

std::string key_seed_of(std::string_view secret) { return hmac(secret, "snakepit name key"); }

}  // namespace

std::string public_key_of(std::string_view secret) { return ed25519_public_key(key_seed_of(secret)); }

std::string proof_transcript(std::string_view nonce, std::string_view public_key, std::string_view name) {
  return std::string("snakepit name proof").append(nonce).append(public_key).append(name);
}

pb::Proof prove_name(std::string_view secret, std::string_view nonce, std::string_view name) {
  const std::string transcript = proof_transcript(nonce, public_key_of(secret), name);
  pb::Proof proof;
  proof.set_signature(ed25519_sign(key_seed_of(secret), transcript));
  proof.set_secret_mac(hmac(digest(secret), transcript));
  return proof;
}

}  // namespace snakepit
