#include "common/contest/game_host.hpp"

#include "common/contest/headless_game.hpp"
#include "common/protocol/convert.hpp"
#include "common/snapshot/room_rules.hpp"
#include "common/snapshot/snapshot.hpp"

namespace snakepit::contest {
namespace {

// What a server's contest room would send.
pb::ServerMessage room_state_of(const GameSetup& setup) {
  pb::ServerMessage message;
  pb::RoomState& room = *message.mutable_room();
  room.set_name(setup.room);
  room.set_activity(pb::ACTIVITY_RUNNING);
  *room.mutable_settings() = setup.settings;
  room.mutable_settings()->clear_map_text();
  for (std::size_t seat = 0; seat < setup.names.size(); ++seat) {
    pb::Member& member = *room.add_members();
    member.set_seat(static_cast<std::uint32_t>(seat));
    member.set_name(setup.names[seat]);
    member.set_kind(pb::PLAYER_KIND_BOT);
    to_wire(numbered_look(member.seat()), *member.mutable_look());
  }
  return message;
}

}  // namespace

void host_locally(const GameSetup& setup, const MessageHandler& on_message) {
  Game game = new_game(rules_from(setup.settings, setup.settings.seed()), setup.settings.seed());
  Inputs unused;
  if (!on_message(room_state_of(setup), unused)) return;
  Tick keyframe_tick = 0;
  play_headless(game, [&](const pb::ServerMessage& snapshot, const Events&, Inputs& next) {
    if (!on_message(snapshot, next)) return false;
    if (snapshot.has_keyframe()) keyframe_tick = game.tick;
    if (game.tick < keyframe_tick + kTicksBetweenKeyframes) return true;
    keyframe_tick = game.tick;
    pb::ServerMessage keyframe;
    write_keyframe(game, *keyframe.mutable_keyframe());
    return on_message(keyframe, next);
  });
}

}  // namespace snakepit::contest
