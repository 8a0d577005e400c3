#include "server/lobby/room_password.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "server/room/state/room_keys.hpp"

namespace snakepit::server {

std::optional<Error> check_room_password(const ParsedJoin& request, const Listing& room, Admission& admission,
                                         Time now) {
  const pb::Join& join = request.join;
  if (room.password_digest.empty()) {
    // Someone who has been here may have been away when the host removed the password.
    if (join.password().empty() || !join.token().empty() || !join.invite_key().empty()) return std::nullopt;
    return Error{
        pb::ERROR_CODE_NOT_ALLOWED,
        fmt::format("{} is a public room. Join it with no password, or choose another name.", request.room)};
  }
  if (std::count(room.invited.begin(), room.invited.end(), request.player.id) > 0 ||
      same_secret(request.code, room.code))
    return std::nullopt;
  // Others' wrong guesses never hold up a right link, unless its key would give the password away.
  const bool right_key = same_secret(join.invite_key(), room.invite_key);
  if (right_key && room.invite_key != invite_key_from_password(room.password_digest)) return std::nullopt;
  if (right_key || join.password().empty())
    return admission.check_room_password(request.client, request.room, join.invite_key(), room.invite_key,
                                         now);
  return admission.check_room_password(request.client, request.room,
                                       hash_room_password(request.room, join.password()),
                                       room.password_digest, now);
}

}  // namespace snakepit::server
