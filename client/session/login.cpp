#include "client/session/login.hpp"

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::client {

pb::ClientMessage Login::begin() {
  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_version(kProtocolVersion);
  hello.set_name(identity_.name);
  hello.set_kind(static_cast<pb::PlayerKind>(identity_.kind));
  hello.set_password(identity_.password);
  hello.set_load_token(identity_.load_token);
  const bool claims_name =
      !identity_.name.empty() && !identity_.secret.empty() && identity_.kind != PlayerKind::Load;
  if (claims_name) hello.set_public_key(public_key_of(secret()));
  state_ = claims_name ? State::AwaitingChallenge : State::AwaitingWelcome;
  return message;
}

pb::ClientMessage Login::answer(const pb::Challenge& challenge) {
  state_ = State::AwaitingWelcome;
  pb::ClientMessage message;
  *message.mutable_proof() = prove_name(secret(), challenge.nonce(), identity_.name);
  return message;
}

void Login::on_welcome(const pb::Welcome& welcome) {
  state_ = State::Done;
  // These clients have the table of room options compiled in, and a load test would hold thousands of copies.
  pb::Welcome kept = welcome;
  kept.clear_room_options();
  welcome_.CopyFrom(kept);
}

bool Login::on_refused(pb::ErrorCode code, const Address& server) {
  const bool untried = identity_.tries_derived_secret && !derived_secret_;
  if (code != pb::ERROR_CODE_NAME_TAKEN || state_ == State::Done || !untried) return false;
  derived_secret_ = hmac(identity_.secret, "snakepit secret for " + ascii_lower(to_string(server)));
  return true;
}

}  // namespace snakepit::client
