// What a peer can do beyond the first release, as Hello and Welcome list it.
#pragma once

#include <array>
#include <string_view>

namespace snakepit {

// Answers and errors echo request_id, and an unknown request leaves the connection open.
constexpr std::string_view kRequestIds = "request-ids";
// Hello.public_key, Challenge and Proof.
constexpr std::string_view kNameProof = "name-proof";

// The server and the C++ clients of one release have the same.
inline constexpr std::array kCapabilities{kRequestIds, kNameProof};

}  // namespace snakepit
