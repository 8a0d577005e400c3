#include "server/room/state/room_keys.hpp"

#include "common/base/crypto.hpp"
#include "common/base/short_code.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kInviteKeyBytes = 10;

}  // namespace

std::string hash_room_password(std::string_view room_name, std::string_view password) {
  return password.empty() ? std::string() : digest(digest(name_key(room_name)).append(password));
}

std::string new_invite_key(const std::string& password_digest) {
  return password_digest.empty() ? std::string() : to_hex(random_bytes(kInviteKeyBytes));
}

std::string invite_key_from_password(const std::string& password_digest) {
  if (password_digest.empty()) return {};
  return to_hex(hmac(password_digest, "snakepit invite key").substr(0, kInviteKeyBytes));
}

std::string room_code(std::string_view room_name, std::string_view invite_key) {
  return short_code(digest(digest(invite_key) + name_key(room_name)));
}

std::string operator_key(RoomId room) {
  return to_hex(digest("watch " + std::to_string(room)).substr(0, 16));
}

}  // namespace snakepit::server
