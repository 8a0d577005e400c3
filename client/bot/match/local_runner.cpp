// Steps the engine, and gives the messages that a server's contest room would send.
#include <utility>

#include "client/bot/match/game_runner.hpp"
#include "common/protocol/convert.hpp"
#include "common/snapshot/room_rules.hpp"
#include "common/snapshot/snapshot.hpp"

namespace snakepit::client::bot {
namespace {

class LocalRunner : public GameRunner {
 public:
  explicit LocalRunner(const GameSetup& setup)
      : game_(new_game(rules_from(setup.settings, setup.settings.seed()), setup.settings.seed())) {
    pb::RoomState& room = *message_.mutable_room();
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
      inputs_.join.add(static_cast<SeatId>(seat));
    }
  }

  const pb::ServerMessage* next_message() override {
    if (!std::exchange(room_sent_, true)) return &message_;
    if (!keyframe_tick_ || game_.tick == *keyframe_tick_ + kTicksBetweenKeyframes) {
      write_keyframe(game_, *message_.mutable_keyframe());
    } else {
      step(game_, std::exchange(inputs_, {}), events_);
      write_snapshot(game_, events_, message_);
    }
    if (message_.has_keyframe()) keyframe_tick_ = game_.tick;
    return &message_;
  }

  void send_move(SeatId seat, Direction move, Tick /*tick*/) override { inputs_.turn(seat, move); }

 private:
  Game game_;
  Inputs inputs_;
  Events events_;
  pb::ServerMessage message_;
  bool room_sent_ = false;
  std::optional<Tick> keyframe_tick_;
};

}  // namespace

std::unique_ptr<GameRunner> run_locally(const GameSetup& setup) {
  return std::make_unique<LocalRunner>(setup);
}

}  // namespace snakepit::client::bot
