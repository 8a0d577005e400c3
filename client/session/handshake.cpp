#include "client/session/handshake.hpp"

#include <algorithm>
#include <utility>

#include "common/base/crypto.hpp"
#include "common/protocol/capabilities.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::client {

bool Handshake::server_has(std::string_view capability) const {
  const auto& listed = welcome_.capabilities();
  return std::find(listed.begin(), listed.end(), capability) != listed.end();
}

pb::ClientMessage Handshake::begin(const EndpointList& endpoints) {
  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_version(kProtocolVersion);
  hello.set_name(identity_.name);
  hello.set_kind(static_cast<pb::PlayerKind>(identity_.kind));
  hello.set_password(identity_.password);
  hello.set_load_token(identity_.load_token);
  for (const std::string_view capability : kCapabilities) hello.add_capabilities(std::string(capability));
  state_ = State::AwaitingWelcome;
  sent_ = SecretPolicy::Ask;
  if (identity_.name.empty() || identity_.secret.empty() || identity_.kind == PlayerKind::Load)
    return message;

  if (old_server_) sent_ = policy_for(endpoints);
  if (shared_refused_ && sent_ == SecretPolicy::Shared) sent_ = SecretPolicy::Separate;
  // Derived from the first address, so that it is the same on every node of a cluster.
  const bool separate = shared_refused_ || sent_ == SecretPolicy::Separate;
  secret_ = separate ? hmac(identity_.secret, server_key("snakepit secret for", endpoints.first()))
                     : identity_.secret;
  if (sent_ == SecretPolicy::Ask) {
    hello.set_public_key(public_key_of(secret_));
    state_ = State::AwaitingChallenge;
  } else {
    hello.set_secret(secret_);
  }
  return message;
}

pb::ClientMessage Handshake::answer(const pb::Challenge& challenge) {
  state_ = State::AwaitingWelcome;
  pb::ClientMessage message;
  *message.mutable_proof() = prove_name(secret_, challenge.nonce(), identity_.name);
  return message;
}

void Handshake::on_welcome(const pb::Welcome& welcome) {
  state_ = State::Done;
  welcome_ = welcome;
}

Handshake::Remedy Handshake::on_refused(pb::ErrorCode code, const EndpointList& endpoints) {
  if (code == pb::ERROR_CODE_MALFORMED && state_ == State::AwaitingChallenge) {
    old_server_ = true;
    return policy_for(endpoints) == SecretPolicy::Ask ? Remedy::AskPlayer : Remedy::Redial;
  }
  if (code != pb::ERROR_CODE_NAME_TAKEN || state_ == State::Done) return Remedy::None;
  if (sent_ == SecretPolicy::Separate && !identity_.fallback_name.empty()) {
    identity_.name = std::exchange(identity_.fallback_name, {});
    return Remedy::Redial;
  }
  // The separate secret may have claimed the name earlier, such as before the server was upgraded.
  const bool untried = !shared_refused_ && sent_ != SecretPolicy::Separate &&
                       identity_.secret_policy(endpoints.first()) != SecretPolicy::Ask;
  shared_refused_ |= untried;
  return untried ? Remedy::Redial : Remedy::None;
}

void Handshake::on_node_named(const Address& node) {
  if (sent_ != SecretPolicy::Shared) return;
  std::erase(trusted_nodes_, node);
  if (trusted_nodes_.size() > 2 * EndpointList::kMaxNodes) trusted_nodes_.erase(trusted_nodes_.begin());
  trusted_nodes_.push_back(node);
}

SecretPolicy Handshake::policy_for(const EndpointList& endpoints) const {
  if (std::count(trusted_nodes_.begin(), trusted_nodes_.end(), endpoints.current()) > 0)
    return SecretPolicy::Shared;
  if (shared_refused_ || identity_.secret_policy(endpoints.first()) == SecretPolicy::Separate)
    return SecretPolicy::Separate;
  return identity_.secret_policy(endpoints.current());
}

}  // namespace snakepit::client
