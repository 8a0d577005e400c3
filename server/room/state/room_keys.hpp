// What lets people into a room: its password's digest, the key in its link, and its short code.
#pragma once

#include <string>
#include <string_view>

#include "server/runtime/ids.hpp"

namespace snakepit::server {

// Empty for no password.
std::string hash_room_password(std::string_view room_name, std::string_view password);

// Random, so that tries at it need no limit. Empty for a public room.
std::string new_invite_key(const std::string& password_digest);

// For a standing room, whose key must outlast each making of it, and for stored rooms of format 1. Guessing
// this key is guessing the password.
std::string invite_key_from_password(const std::string& password_digest);

std::string room_code(std::string_view room_name, std::string_view invite_key);

// As a spectator's Join.invite_key, it lets the operator watch a daily run that is closed to others. Clients
// are never told a room's id.
std::string operator_key(RoomId room);

}  // namespace snakepit::server
