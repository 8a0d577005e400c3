#include "server/room/people/chat.hpp"

#include <fmt/format.h>

#include "common/base/text.hpp"
#include "common/protocol/framing.hpp"
#include "server/runtime/chat_mac.hpp"

namespace snakepit::server {
namespace {

constexpr std::size_t kMaxShoutBytes = 1024;
constexpr std::size_t kMaxCustomizationBytes = 64;

bool is_moving(const RoomData& room, const Member* member) {
  return member != nullptr && member->in_game && room.activity() == Activity::Running &&
         room.game.progress.phase == Phase::Playing &&
         room.game.snakes[member->seat].state == SnakeState::Alive;
}

}  // namespace

Relayed relay_say(const RoomData& room, PlayerId player, const Member* member, const pb::Say& say) {
  pb::ServerMessage message;
  pb::Said& said = *message.mutable_said();
  said.set_name(member != nullptr ? member->name : room.roster.label_of({player}));
  said.set_player(player);
  if (member != nullptr) said.set_seat(member->seat);
  if (say.has_emote() && say.emote() != pb::EMOTE_UNSPECIFIED && pb::Emote_IsValid(say.emote())) {
    said.mutable_say()->set_emote(say.emote());
    return frame(message);
  }
  const std::string text = printable(trim_spaces(say.text()));
  if (text.empty() || text.size() > kMaxChatBytes || columns_of(text) > kMaxChatColumns)
    return Error{
        pb::ERROR_CODE_BAD_SETTINGS,
        fmt::format("A message takes 1 to {} characters, and wide ones count as two.", kMaxChatColumns)};
  if (is_moving(room, member))
    return Error{pb::ERROR_CODE_NOT_ALLOWED, "While your snake moves, you can only send emotes."};
  said.mutable_say()->set_text(text);
  said.set_mac(chat_mac(player, text));
  return frame(message);
}

Relayed relay_shout(const RoomData& room, const Member& member, const pb::Shout& shout) {
  if (!room.config.rules.battlesnake)
    return Error{pb::ERROR_CODE_NOT_ALLOWED, "Shouts need Battlesnake's rules."};
  if (shout.text().size() > kMaxShoutBytes ||
      std::max({shout.color().size(), shout.head().size(), shout.tail().size()}) > kMaxCustomizationBytes)
    return Error{pb::ERROR_CODE_BAD_SETTINGS, "That shout is too long."};
  pb::ServerMessage message;
  pb::Shout& relayed = *message.mutable_shout();
  relayed.set_seat(member.seat);
  relayed.set_text(shout.text());
  relayed.set_latency_ms(shout.latency_ms());
  relayed.set_color(shout.color());
  relayed.set_head(shout.head());
  relayed.set_tail(shout.tail());
  return frame(message);
}

}  // namespace snakepit::server
