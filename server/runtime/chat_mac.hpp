// Lets a report prove what a player said, though the server keeps no chat.
#pragma once

#include <string>

#include "common/base/crypto.hpp"
#include "server/runtime/ids.hpp"

namespace snakepit::server {

// It is valid only in this process.
inline std::string chat_mac(PlayerId player, const std::string& text) {
  constexpr std::size_t kMacBytes = 12;
  static const std::string key = random_bytes(32);
  return hmac(key, std::to_string(player) + ' ' + text).substr(0, kMacBytes);
}

}  // namespace snakepit::server
