#include "client/session/handshake.hpp"

#include <algorithm>

#include "common/protocol/capabilities.hpp"

namespace snakepit::client {

bool Handshake::server_has(std::string_view capability) const {
  const auto& listed = welcome_.capabilities();
  return std::find(listed.begin(), listed.end(), capability) != listed.end();
}

pb::ClientMessage Handshake::begin() {
  state_ = State::AwaitingWelcome;
  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_version(kProtocolVersion);
  hello.set_name(identity_.name);
  hello.set_secret(identity_.secret);
  hello.set_kind(static_cast<pb::PlayerKind>(identity_.kind));
  hello.set_password(identity_.password);
  hello.set_load_token(identity_.load_token);
  for (const std::string_view capability : kCapabilities) hello.add_capabilities(std::string(capability));
  return message;
}

void Handshake::on_welcome(const pb::Welcome& welcome) {
  state_ = State::Done;
  welcome_ = welcome;
}

}  // namespace snakepit::client
