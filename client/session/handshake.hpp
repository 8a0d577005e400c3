// The start of each connection: who the client says it is, and whether the server has accepted that.
#pragma once

#include <string>

#include "common/view/view.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

struct Identity {
  std::string name;  // Empty for a client that only watches.
  std::string secret;
  PlayerKind kind = PlayerKind::Person;
  std::string password;  // The server's.
  std::string load_token;
};

class Handshake {
 public:
  enum class State { Disconnected, AwaitingWelcome, Done };

  explicit Handshake(Identity identity) : identity_(std::move(identity)) {}

  State state() const { return state_; }
  const Identity& identity() const { return identity_; }
  // The latest, which outlives its connection.
  const pb::Welcome& welcome() const { return welcome_; }

  bool server_has(std::string_view capability) const;

  // Returns the Hello for a new connection.
  pb::ClientMessage begin();
  void on_welcome(const pb::Welcome& welcome);
  void on_disconnect() { state_ = State::Disconnected; }

 private:
  Identity identity_;
  State state_ = State::Disconnected;
  pb::Welcome welcome_;
};

}  // namespace snakepit::client
