// A room's stream, written by hand: snakes that only go right on a board that wraps.
#pragma once

#include <string>
#include <vector>

#include "common/grid/check.hpp"
#include "common/protocol/convert.hpp"
#include "common/protocol/replay_file.hpp"
#include "common/view/view.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

// Seat s is one cell long, and at (tick % 30, 2 * s + 1).
class FakeRoom {
 public:
  explicit FakeRoom(const std::vector<std::string>& names = {"Ada", "Bob"}) {
    state.set_name("den");
    state.set_activity(pb::ACTIVITY_RUNNING);
    state.set_ranked(true);
    state.mutable_settings()->set_mode("wrap");
    for (const std::string& name : names) {
      pb::Member& member = *state.add_members();
      member.set_seat(statuses_.size());
      member.set_name(name);
      member.set_kind(pb::PLAYER_KIND_PERSON);
      statuses_.push_back({.state = SnakeState::Alive, .cells = 1});
    }
  }

  pb::RoomState state;
  Tick tick = 1000;
  Tick match_ends_at = 0;
  std::optional<Cell> rock;

  pb::ServerMessage room() const {
    pb::ServerMessage message;
    *message.mutable_room() = state;
    return message;
  }

  static pb::ServerMessage schedule(std::uint32_t tick_ms) {
    pb::ServerMessage message;
    message.mutable_schedule()->set_tick_ms(tick_ms);
    return message;
  }

  pb::ServerMessage keyframe() const {
    pb::ServerMessage message;
    pb::Keyframe& frame = *message.mutable_keyframe();
    frame.set_tick(tick);
    frame.set_width(30);
    frame.set_height(20);
    frame.set_seats(statuses_.size());
    frame.mutable_traits()->set_wrap(true);
    frame.mutable_progress()->set_phase(pb::PHASE_PLAYING);
    frame.mutable_progress()->set_match_ends_at(match_ends_at);
    const int before = rock ? 30 * rock->y + rock->x : 0;
    if (rock) {
      for (const int value : {0, before, static_cast<int>(pb::GROUND_ROCK), 1}) frame.add_ground(value);
    }
    frame.add_ground(pb::GROUND_UNSPECIFIED);
    frame.add_ground(30 * 20 - (rock ? before + 1 : 0));
    for (SeatId seat = 0; seat < seats(); ++seat) {
      to_wire(seat, statuses_[seat], *frame.add_statuses());
      if (statuses_[seat].cells == 0) continue;
      pb::Body& body = *frame.add_bodies();
      body.set_seat(seat);
      body.set_x(head(seat).x);
      body.set_y(head(seat).y);
      body.set_heading(pb::DIRECTION_RIGHT);
    }
    frame.set_check(check());
    return message;
  }

  // The next tick.
  pb::ServerMessage delta(std::optional<Death> death = {}) {
    pb::ServerMessage message;
    pb::Delta& frame = *message.mutable_delta();
    frame.set_tick(++tick);
    std::size_t moves = 0;
    for (const Status& status : statuses_) {
      if (status.cells > 0) pack(*frame.mutable_moves(), moves++, Direction::Right);
    }
    if (death) {
      death->cell = head(death->seat);
      to_wire(*death, *frame.add_deaths());
      statuses_[death->seat] = {.state = SnakeState::Dead, .score = death->score};
      to_wire(death->seat, statuses_[death->seat], *frame.add_statuses());
    }
    frame.set_check(check());
    return message;
  }

  // Ticks 1000 to 1000 + `ticks`, 100 ms each, with a keyframe after every tenth delta.
  std::string replay(Tick ticks, Tick first_tick = 1000) {
    pb::ReplayInfo info;
    info.set_first_tick(first_tick);
    info.set_last_tick(tick + ticks);
    info.set_seat(1);
    std::string file = replay_start(info) + frame(room()) + frame(schedule(100)) + frame(keyframe());
    while (tick < info.last_tick()) {
      file += frame(delta());
      if (tick % 10 == 0) file += frame(keyframe());
    }
    return file;
  }

 private:
  SeatId seats() const { return static_cast<SeatId>(statuses_.size()); }
  Cell head(SeatId seat) const { return {static_cast<int>(tick % 30), 2 * seat + 1}; }

  std::uint32_t check() const {
    std::uint64_t sum = rock ? ground_term(Ground::Rock, *rock) : 0;
    for (SeatId seat = 0; seat < seats(); ++seat) {
      if (statuses_[seat].cells > 0)
        sum += body_term(seat, head(seat)) + snake_term(seat, head(seat), statuses_[seat], 0);
    }
    return check_value(sum, tick);
  }

  std::vector<Status> statuses_;
};

}  // namespace snakepit::client
