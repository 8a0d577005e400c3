// The start of each connection: Hello, the name proof, and Welcome. The secret itself is never sent.
#pragma once

#include "common/base/address.hpp"
#include "common/view/view.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

struct Identity {
  std::string name;  // Empty for a client that only watches.
  std::string secret;
  PlayerKind kind = PlayerKind::Person;
  std::string password;  // The server's.
  std::string load_token;
  // Kept for stored names: version 0.1 claimed some with a secret derived for the server's address. If the
  // name is taken, that secret is tried once.
  bool tries_derived_secret = false;
  std::uint64_t player = 0;  // From an earlier Welcome of this server. It signs in under its present name.
  bool made_up = false;      // The client chose the name, which may lapse.
};

class Login {
 public:
  enum class State { Disconnected, AwaitingChallenge, AwaitingWelcome, Done };

  explicit Login(Identity identity) : identity_(std::move(identity)) {}

  State state() const { return state_; }
  // Its name and player follow the server's.
  const Identity& identity() const { return identity_; }
  // The latest, which outlives its connection.
  const pb::Welcome& welcome() const { return welcome_; }

  // Returns the Hello for a new connection.
  pb::ClientMessage begin(std::string dialled_host, bool heartbeats);
  pb::ClientMessage answer(const pb::Challenge& challenge);
  void sign(pb::Account& request) const;
  void on_welcome(const pb::Welcome& welcome);
  void on_identity(const pb::Identity& identity);
  // For an error that closes the connection. True if the next Hello will differ, and so is worth sending.
  // `server` is the address first dialled, which is the same for every node of a cluster.
  bool on_refused(pb::ErrorCode code, const Address& server);
  void on_disconnect() { state_ = State::Disconnected; }

 private:
  const std::string& secret() const { return derived_secret_ ? *derived_secret_ : identity_.secret; }
  bool claims_name() const;
  pb::Hello hello() const;

  Identity identity_;
  State state_ = State::Disconnected;
  std::string dialled_host_;
  std::string nonce_;
  pb::Welcome welcome_;
  std::optional<std::string> derived_secret_;
};

}  // namespace snakepit::client
