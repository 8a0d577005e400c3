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

// The bytes that both fields of a Proof cover. `name` is as the Hello spelt it.
std::string proof_transcript(std::string_view nonce, std::string_view public_key, std::string_view name);

// The client's answer to a Challenge.
pb::Proof prove_name(std::string_view secret, std::string_view nonce, std::string_view name);

}  // namespace snakepit
