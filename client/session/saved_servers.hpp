// What a profile records about each server, given functions that read and write its settings.
#pragma once

#include <functional>
#include <string>

#include "common/base/address.hpp"

namespace snakepit::client {

using ReadSetting = std::function<std::string(std::string_view key)>;
using WriteSetting = std::function<void(std::string_view key, std::string_view value)>;

// The key of a setting for one server, such as "tls pit.example:7777".
std::string server_key(std::string_view setting, const Address& address);

// What a server gets if it has no name proofs, and so needs a secret in the Hello.
enum class SecretPolicy {
  Ask,       // Nothing, until the player has chosen.
  Shared,    // The profile's secret, with which the server could take the player's names anywhere.
  Separate,  // A secret derived for that address, which is of no use elsewhere.
};

// The saved choice. With none it is Shared for a server that an older client recorded, which has the secret
// already.
SecretPolicy secret_policy(const Address& address, const ReadSetting& read);
void save_secret_policy(const Address& address, SecretPolicy policy, const WriteSetting& write);

// Call before saving "server" or "tls" for `address`, since those keys alone mean that an older client went
// there.
void pin_secret_policies(const Address& address, const ReadSetting& read, const WriteSetting& write);

}  // namespace snakepit::client
