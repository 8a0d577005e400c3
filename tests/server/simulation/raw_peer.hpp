// A client of the simulated server that sends exactly the messages that it is given.
#pragma once

#include "common/protocol/name_proof.hpp"
#include "tests/server/simulation/world.hpp"

namespace snakepit::server {

class RawPeer {
 public:
  explicit RawPeer(World& world, int node = 0) : world_(world), wire_(world.open_wire(node)) {}

  void send_bytes(std::string_view bytes) { wire_->send(bytes); }
  void send(const std::function<void(pb::ClientMessage&)>& write) {
    pb::ClientMessage message;
    write(message);
    send_bytes(frame(message));
  }

  // The next message of this kind, or an Error, or else an empty message.
  pb::ServerMessage await(pb::ServerMessage::BodyCase kind) {
    pb::ServerMessage message;
    const auto arrived = [&] {
      std::string_view unread = std::string_view(wire_->received).substr(read_);
      for (std::string_view payload; take_frame(unread, kMaxServerFrameBytes, payload) == Framing::Whole;) {
        read_ = wire_->received.size() - unread.size();
        if (parse(payload, message) && (message.body_case() == kind || message.has_error())) return true;
      }
      return false;
    };
    return world_.run_until(arrived, Seconds(10)) ? message : pb::ServerMessage();
  }

  // These two return the Welcome or the Error.
  pb::ServerMessage greet_as_spectator() {
    send([&](auto& m) { hello_in(m, ""); });
    return await(pb::ServerMessage::kWelcome);
  }

  pb::ServerMessage greet_with_secret(const std::string& name, const std::string& secret) {
    send([&](auto& m) { hello_in(m, name).set_secret(secret); });
    return await(pb::ServerMessage::kWelcome);
  }

  // Returns the nonce.
  std::string ask_for_challenge(const std::string& name, const std::string& public_key) {
    send([&](auto& m) { hello_in(m, name).set_public_key(public_key); });
    return await(pb::ServerMessage::kChallenge).challenge().nonce();
  }

  pb::ServerMessage answer_challenge(const pb::Proof& proof) {
    send([&](auto& m) { *m.mutable_proof() = proof; });
    return await(pb::ServerMessage::kWelcome);
  }

  pb::ServerMessage greet_with_proof(const std::string& name, const std::string& secret) {
    return answer_challenge(prove_name(secret, ask_for_challenge(name, public_key_of(secret)), name));
  }

  bool closed() const { return wire_->closed; }

 private:
  static pb::Hello& hello_in(pb::ClientMessage& message, const std::string& name) {
    message.mutable_hello()->set_version(kProtocolVersion);
    message.mutable_hello()->set_name(name);
    return *message.mutable_hello();
  }

  World& world_;
  std::shared_ptr<Wire> wire_;
  std::size_t read_ = 0;
};

}  // namespace snakepit::server
