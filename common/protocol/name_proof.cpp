#include "common/protocol/name_proof.hpp"

#include "common/base/crypto.hpp"

namespace snakepit {
namespace {

std::string key_seed_of(std::string_view secret) { return hmac(secret, "snakepit name key"); }

}  // namespace

std::string public_key_of(std::string_view secret) { return ed25519_public_key(key_seed_of(secret)); }

std::string proof_transcript(std::string_view nonce, const pb::Hello& hello, std::string_view host) {
  std::string bytes(host.empty() ? "snakepit name proof" : "snakepit host proof");
  bytes.append(nonce).append(hello.public_key());
  if (!host.empty()) bytes += digest(host) + digest(hello.device()) + digest(std::to_string(hello.player()));
  return bytes + hello.name();
}

pb::Proof prove_hello(std::string_view secret, std::string_view nonce, const pb::Hello& hello,
                      std::string_view host) {
  const std::string transcript = proof_transcript(nonce, hello, host);
  pb::Proof proof;
  proof.set_signature(ed25519_sign(key_seed_of(secret), transcript));
  proof.set_secret_mac(hmac(digest(secret), transcript));
  proof.set_host(std::string(host));
  return proof;
}

pb::Proof prove_name(std::string_view secret, std::string_view nonce, std::string_view name) {
  pb::Hello hello;
  hello.set_name(std::string(name));
  hello.set_public_key(public_key_of(secret));
  return prove_hello(secret, nonce, hello, "");
}

std::string account_transcript(std::string_view nonce, const pb::Account& request) {
  const char* verb = request.has_rename() ? "rename:" : request.has_redeem() ? "redeem:" : "code:";
  return std::string("snakepit account")
      .append(nonce)
      .append(verb)
      .append(request.rename())
      .append(request.redeem());
}

void sign_account(std::string_view secret, std::string_view nonce, pb::Account& request) {
  request.set_signature(ed25519_sign(key_seed_of(secret), account_transcript(nonce, request)));
}

}  // namespace snakepit
