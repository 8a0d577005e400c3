// Proves that a client owns a name, with nothing that the server could reuse at another server.
// wire.proto specifies the bytes.
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit {

constexpr std::size_t kNonceBytes = 32;
constexpr std::size_t kPublicKeyBytes = 32;

// For Hello.public_key.
std::string public_key_of(std::string_view secret);

// The bytes that a Proof covers. `host` is as the Proof has it.
std::string proof_transcript(std::string_view nonce, const pb::Hello& hello, std::string_view host);

// The client's answer to a Challenge. `host` is what it dialled.
pb::Proof prove_hello(std::string_view secret, std::string_view nonce, const pb::Hello& hello,
                      std::string_view host);

// The same for a Hello that has only a name and a key, with no host.
pb::Proof prove_name(std::string_view secret, std::string_view nonce, std::string_view name);

// The bytes that Account.signature covers.
std::string account_transcript(std::string_view nonce, const pb::Account& request);
void sign_account(std::string_view secret, std::string_view nonce, pb::Account& request);

}  // namespace snakepit
