#include "common/view/view.hpp"

#include "common/base/text.hpp"
#include "common/protocol/convert.hpp"
#include "common/view/snapshots.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit {
namespace {

std::string shown(std::string_view text) { return printable(text.substr(0, 2 * kRoomNameLimit.bytes)); }

// Far beyond any real clock, and far from overflow.
Micros server_time(std::uint64_t micros) { return Micros(std::min(micros, std::uint64_t{1} << 52)); }

RoomView room_from(const pb::RoomState& state) {
  const pb::RoomSettings& settings = state.settings();
  RoomView room{.name = shown(state.name()),
                .mode = shown(settings.mode()),
                .map = shown(state.map_name().empty() ? settings.map() : state.map_name()),
                .host = shown(state.host()),
                .activity = static_cast<Activity>(state.activity()),
                .until = server_time(state.until_us()),
                .first_to = small_int(settings.first_to()),
                .match_seconds = small_int(settings.match_seconds()),
                .royale = settings.royale(),
                .contest = settings.contest(),
                .ranked = state.ranked(),
                .teams = team_from_wire(settings.teams()),
                .choose_teams = settings.choose_teams(),
                .battlesnake = settings.battlesnake(),
                .entry_locked = state.entry_locked(),
                .chat = state.chat(),
                .cup_game = small_int(state.cup_game()),
                .hold = settings.hold()};
  if (state.has_daily()) room.daily = {shown(state.daily().day()), small_int(state.daily().attempt())};
  for (const std::string& name : state.kicked()) room.kicked.push_back(shown(name));
  for (const std::string& mode : settings.cup()) room.cup.push_back(shown(mode));
  for (const pb::Member& member : state.members()) {
    if (member.seat() >= kMaxSeats || room.member(static_cast<SeatId>(member.seat())) != nullptr) continue;
    // Kept for stored replays and games: the earliest have neither looks nor a host flag.
    const bool has_look = member.has_look();
    room.members.push_back({.seat = static_cast<SeatId>(member.seat()),
                            .name = shown(member.name()),
                            .kind = static_cast<PlayerKind>(member.kind()),
                            .ready = member.ready(),
                            .away = member.away(),
                            .look = has_look ? from_wire(member.look()) : numbered_look(member.seat()),
                            .team = team_from_wire(member.team()),
                            .host = has_look ? member.host() : member.name() == state.host(),
                            .muted = member.muted(),
                            .cause = static_cast<Cause>(member.cause()),
                            .ground = static_cast<Ground>(member.ground()),
                            .killer = shown(member.killer()),
                            .player = member.player()});
  }
  return room;
}

Schedule schedule_from(const pb::Schedule& schedule) {
  return {schedule.tick(), server_time(schedule.due_us()),
          Millis(std::clamp(schedule.tick_ms(), 1U, 60'000U)), schedule.skipped()};
}

// The room's state arrives first, and may name seats that the board does not have.
void drop_unseated(View& view) {
  std::erase_if(view.room.members,
                [&](const MemberView& member) { return member.seat >= view.snakes.size(); });
}

}  // namespace

const MemberView* RoomView::member(SeatId seat) const {
  const auto found =
      std::find_if(members.begin(), members.end(), [&](const auto& m) { return m.seat == seat; });
  return found == members.end() ? nullptr : &*found;
}

SnakeLook RoomView::look_of(SeatId seat) const {
  const MemberView* found = member(seat);
  return found != nullptr ? found->look : numbered_look(seat);
}

Applied apply(View& view, const pb::ServerMessage& message) {
  switch (message.body_case()) {
    case pb::ServerMessage::kDelta:
      if (!view.synced) return Applied::Nothing;
      view.synced = apply_delta(view, message.delta());
      return view.synced ? Applied::Delta : Applied::Desync;
    case pb::ServerMessage::kKeyframe:
      view.synced = apply_keyframe(view, message.keyframe());
      drop_unseated(view);
      return view.synced ? Applied::Keyframe : Applied::Desync;
    case pb::ServerMessage::kRoom:
      view.room = room_from(message.room());
      // Added seats stay empty until the next keyframe.
      for (const MemberView& member : view.room.members) {
        if (member.seat >= view.snakes.size()) view.snakes.resize(member.seat + 1U);
      }
      return Applied::Room;
    case pb::ServerMessage::kSchedule:
      view.schedule = schedule_from(message.schedule());
      return Applied::Room;
    default: return Applied::Nothing;
  }
}

bool same_board(const View& a, const View& b) {
  const auto same_snake = [](const SnakeView& x, const SnakeView& y) {
    // The heading of a snake that is off the board means nothing.
    return on_board(x.state) ? x == y : static_cast<const Status&>(x) == y;
  };
  return a.tick == b.tick && a.board == b.board && a.traits == b.traits && a.progress == b.progress &&
         a.tiles == b.tiles && a.warps == b.warps &&
         std::is_permutation(a.items.begin(), a.items.end(), b.items.begin(), b.items.end()) &&
         std::equal(a.snakes.begin(), a.snakes.end(), b.snakes.begin(), b.snakes.end(), same_snake);
}

}  // namespace snakepit
