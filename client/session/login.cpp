#include "client/session/login.hpp"

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::client {

bool Login::claims_name() const {
  return !identity_.name.empty() && !identity_.secret.empty() && identity_.kind != PlayerKind::Load;
}

pb::Hello Login::hello() const {
  pb::Hello hello;
  hello.set_version(kProtocolVersion);
  hello.set_name(identity_.name);
  hello.set_kind(static_cast<pb::PlayerKind>(identity_.kind));
  hello.set_password(identity_.password);
  hello.set_load_token(identity_.load_token);
  if (!claims_name()) return hello;
  hello.set_public_key(public_key_of(secret()));
  hello.set_player(identity_.player);
  hello.set_made_up(identity_.made_up);
  return hello;
}

pb::ClientMessage Login::begin(std::string dialled_host, bool heartbeats) {
  dialled_host_ = std::move(dialled_host);
  state_ = claims_name() ? State::AwaitingChallenge : State::AwaitingWelcome;
  pb::ClientMessage message;
  *message.mutable_hello() = hello();
  message.mutable_hello()->set_heartbeats(heartbeats);
  return message;
}

pb::ClientMessage Login::answer(const pb::Challenge& challenge) {
  state_ = State::AwaitingWelcome;
  nonce_ = challenge.nonce();
  pb::ClientMessage message;
  *message.mutable_proof() = prove_hello(secret(), nonce_, hello(), dialled_host_);
  return message;
}

void Login::sign(pb::Account& request) const { sign_account(secret(), nonce_, request); }

// Another player's Identity answers a code, and takes a new session to use.
void Login::on_identity(const pb::Identity& identity) {
  if (identity.player() == 0 || identity.player() != identity_.player) return;
  const CheckedName checked = check_name(identity.name(), kPlayerNameLimit);
  if (!checked.problem.empty()) return;
  identity_.name = checked.name;
  welcome_.set_name(checked.name);
}

void Login::on_welcome(const pb::Welcome& welcome) {
  state_ = State::Done;
  // These clients have the table of room options compiled in, and a load test would hold thousands of copies.
  pb::Welcome kept = welcome;
  kept.clear_room_options();
  welcome_.CopyFrom(kept);
  if (!claims_name()) return;
  pb::Identity signed_in;
  signed_in.set_player(identity_.player = welcome.player());
  signed_in.set_name(welcome.name());
  on_identity(signed_in);
}

bool Login::on_refused(pb::ErrorCode code, const Address& server) {
  const bool untried = identity_.tries_derived_secret && !derived_secret_;
  if (code != pb::ERROR_CODE_NAME_TAKEN || state_ == State::Done || !untried) return false;
  derived_secret_ = hmac(identity_.secret, "snakepit secret for " + ascii_lower(to_string(server)));
  return true;
}

}  // namespace snakepit::client
