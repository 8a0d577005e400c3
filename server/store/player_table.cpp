#include "server/store/player_table.hpp"

#include "common/base/crypto.hpp"

namespace snakepit::server {

PlayerId player_id_from(std::string_view seed) {
  constexpr std::size_t kIdBytes = 7;
  PlayerId id = 0;
  for (const unsigned char byte : digest(seed).substr(0, kIdBytes)) id = id << 8 | byte;
  return id;
}

}  // namespace snakepit::server
