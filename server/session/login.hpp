// Hello, Challenge and Proof: how a connection shows that it holds a player's key.
#pragma once

#include <array>

#include "common/protocol/name_proof.hpp"
#include "server/session/accounts.hpp"

namespace snakepit::server {

// Closes the connection.
struct LoginRefusal {
  RejectReason reason;
  pb::ErrorCode code;
  std::string message;
};

// What can be judged from the message alone.
std::optional<LoginRefusal> check_hello(const pb::Hello& hello);

// A connection's key and nonce, which it keeps after signing in.
class ConnectionKey {
 public:
  void draw_nonce();
  // The key has passed check_hello().
  void set_public_key(std::string_view key) { key.copy(public_key_.data(), public_key_.size()); }

  std::string_view public_key() const { return {public_key_.data(), public_key_.size()}; }
  std::string_view nonce() const { return {nonce_.data(), nonce_.size()}; }

  // `public_names` is as in Policy.
  std::variant<SignIn, LoginRefusal> verify(const pb::Hello& hello, const pb::Proof& proof,
                                            const std::vector<std::string>& public_names) const;
  bool has_signed(const pb::Account& request) const;

 private:
  std::array<char, kPublicKeyBytes> public_key_{};
  std::array<char, kNonceBytes> nonce_{};
};

}  // namespace snakepit::server
