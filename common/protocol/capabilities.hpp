// What a peer can do beyond the first release, as Hello and Welcome list it.
#pragma once

#include <array>
#include <string_view>

namespace snakepit {

// Answers and errors echo request_id, and an unknown request leaves the connection open.
constexpr std::string_view kRequestIds = "request-ids";
// Hello.public_key, Challenge and Proof.
constexpr std::string_view kNameProof = "name-proof";
// Of a client: it can follow a game with these. Of a server: it has them.
constexpr std::string_view kTeams = "teams";
constexpr std::string_view kWarps = "warps";
// Say and Said.
constexpr std::string_view kChat = "chat";
// Look, Moderate, Kick.block_address, Join.existing_only, ListReplays.own, Results, cups and knockouts.
constexpr std::string_view kLobby = "lobby";
// RoomSettings.battlesnake and Shout.
constexpr std::string_view kShouts = "shouts";

// The server and the C++ clients of one release have the same.
inline constexpr std::array kCapabilities{kRequestIds, kNameProof, kTeams, kWarps, kChat, kLobby, kShouts};

}  // namespace snakepit
