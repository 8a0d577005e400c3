// The start of each connection: Hello, the name proof, and Welcome. A server from before name proofs refuses
// that Hello. The next connection then sends a secret, if the SecretPolicy for that address allows one.
#pragma once

#include "client/session/endpoint_list.hpp"
#include "client/session/saved_servers.hpp"
#include "common/view/view.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

struct Identity {
  std::string name;  // Empty for a client that only watches.
  std::string secret;
  PlayerKind kind = PlayerKind::Person;
  std::string password;  // The server's.
  std::string load_token;
  std::function<SecretPolicy(const Address&)> secret_policy = [](const Address&) {
    return SecretPolicy::Ask;
  };
  // Replaces `name` if an old server says that a separate secret does not own it.
  std::string fallback_name;
};

class Handshake {
 public:
  enum class State { Disconnected, AwaitingChallenge, AwaitingWelcome, Done };
  enum class Remedy { None, Redial, AskPlayer };

  explicit Handshake(Identity identity) : identity_(std::move(identity)) {}

  State state() const { return state_; }
  const Identity& identity() const { return identity_; }
  // The latest, which outlives its connection.
  const pb::Welcome& welcome() const { return welcome_; }
  bool server_has(std::string_view capability) const;

  // Returns the Hello for a new connection.
  pb::ClientMessage begin(const EndpointList& endpoints);
  pb::ClientMessage answer(const pb::Challenge& challenge);
  void on_welcome(const pb::Welcome& welcome);
  // For an error that closes the connection: whether another Hello could succeed.
  Remedy on_refused(pb::ErrorCode code, const EndpointList& endpoints);
  // The server has named one of its nodes. If the server got the shared secret, so may that node.
  void on_node_named(const Address& node);
  void on_disconnect() { state_ = State::Disconnected; }

 private:
  SecretPolicy policy_for(const EndpointList& endpoints) const;

  Identity identity_;
  State state_ = State::Disconnected;
  pb::Welcome welcome_;
  std::string secret_;           // The one in use: the identity's, or the separate one.
  bool old_server_ = false;      // A node has refused a proof.
  bool shared_refused_ = false;  // The name is not the shared secret's, so the separate one is tried.
  SecretPolicy sent_ = SecretPolicy::Ask;  // Which secret this Hello carried; Ask for none.
  std::vector<Address> trusted_nodes_;
};

}  // namespace snakepit::client
