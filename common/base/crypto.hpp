// Secrets and tokens: making them, and what the server keeps of them.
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

// In a time that tells nothing of either, not even its length.
bool same_secret(std::string_view a, std::string_view b);

std::string to_hex(std::string_view bytes);

}  // namespace snakepit
