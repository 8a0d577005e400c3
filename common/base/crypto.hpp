// Random bytes, hashes and signatures, from OpenSSL.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace snakepit {

// From the system's secure generator.
std::string random_bytes(std::size_t count);
std::uint64_t secret_seed();

// SHA-256. Secrets are random and long, so they need no salt or stretching.
std::string digest(std::string_view secret);

// Only for protocols that demand it.
std::string sha1(std::string_view bytes);
// HMAC-SHA256.
std::string hmac(std::string_view key, std::string_view message);

// A seed is the 32-byte private key.
std::string ed25519_public_key(std::string_view seed);
std::string ed25519_sign(std::string_view seed, std::string_view message);
bool ed25519_verify(std::string_view public_key, std::string_view message, std::string_view signature);

// Compares in constant time, which reveals neither the contents nor the lengths.
bool same_secret(std::string_view a, std::string_view b);

std::string to_hex(std::string_view bytes);
std::string to_base64(std::string_view bytes);

}  // namespace snakepit
