#include "server/lobby/parsed_join.hpp"

#include <fmt/format.h>

#include "common/base/short_code.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {

std::optional<Error> parse_join(ParsedJoin& request, const RoomDefaults& defaults) {
  const auto bad = [](std::string sentence) {
    return Error{pb::ERROR_CODE_BAD_SETTINGS, std::move(sentence)};
  };
  pb::Join& join = request.join;
  if (request.kind == pb::PLAYER_KIND_PERSON && request.player.id != 0 && join.has_settings())
    give_matches_an_end(*join.mutable_settings());
  if (join.password().size() > kMaxPasswordBytes)
    return bad(fmt::format("A room's password takes at most {} bytes.", kMaxPasswordBytes));
  // A client that reconnects sends its first Join again, with a token. That must not spend an attempt.
  if (join.daily() && !join.token().empty()) {
    join.clear_daily();
    join.set_existing_only(true);
  }
  if (join.daily()) {
    if (join.watch()) return bad("To watch a run of the daily course, give only the name of its room.");
    if (!join.password().empty() || !join.invite_key().empty())
      return bad("A run of the daily course takes no password. Leave out the room, and nobody can watch it.");
    join.clear_settings();
    join.clear_code();
    join.clear_existing_only();
    if (join.room().empty()) return std::nullopt;
  }
  if (join.room().empty() || join.quick()) choose_auto_bots(*join.mutable_settings(), defaults);
  if (!join.code().empty()) {
    const std::optional<std::string> code = parse_short_code(join.code());
    if (!code)
      return Error{pb::ERROR_CODE_WRONG_CODE,
                   "That is not a room's code. A code has 8 letters and digits, such as K7MQ-4XPA."};
    request.code = *code;
    join.set_existing_only(true);
    return std::nullopt;
  }
  if (!join.room().empty()) {
    const CheckedName checked = check_name(join.room(), kRoomNameLimit);
    if (!checked.problem.empty()) return bad("The room's name " + checked.problem);
    request.room = checked.name;
    return std::nullopt;
  }
  if (!join.password().empty() || !join.invite_key().empty()) return bad("A private room needs a name.");
  try {
    const std::string key = normalised(join.settings(), defaults).SerializeAsString();
    request.query = {join.watch() && join.settings().mode().empty() ? "" : key, request.player.id,
                     request.kind, join.watch()};
  } catch (const std::invalid_argument& error) {
    return bad(error.what());
  }
  return std::nullopt;
}

std::string room_key(const ParsedJoin& request) {
  return request.room.empty() ? "quick " + request.query.quick_key : named_room_key(request.room);
}

std::string named_room_key(const std::string& name) { return "named " + name_key(name); }

}  // namespace snakepit::server
