// Which room a session wants or is in, and the Join that gets its seat back on a new connection.
#pragma once

#include <optional>

#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

class RoomMembership {
 public:
  enum class State {
    Outside,
    Joining,  // The Join has no answer yet.
    Joined,
    Rejoining,  // Was Joined on an earlier connection.
  };

  State state() const { return state_; }
  bool wants_room() const { return state_ != State::Outside; }
  bool awaits_answer() const { return state_ == State::Joining || state_ == State::Rejoining; }
  bool in_room() const { return state_ == State::Joined || state_ == State::Rejoining; }
  std::optional<SeatId> seat() const { return in_room() ? seat_ : std::nullopt; }
  const pb::Join& request() const { return request_; }

  void join(const pb::Join& request) {
    request_ = request;
    state_ = State::Joining;
  }
  void leave() { state_ = State::Outside; }

  void on_joined(const pb::Joined& joined) {
    state_ = State::Joined;
    seat_ =
        joined.has_seat() && joined.seat() < kMaxSeats ? std::optional<SeatId>(joined.seat()) : std::nullopt;
    request_.set_quick(joined.quick());
    request_.set_room(joined.room());
    request_.set_token(joined.token());
    request_.clear_redirects();
    request_.clear_existing_only();
    if (!joined.invite_key().empty()) request_.set_invite_key(joined.invite_key());
  }
  void on_invite(const pb::Invite& invite) {
    if (!in_room()) return;
    request_.clear_password();
    request_.set_invite_key(invite.key());
  }
  void on_redirect() { request_.set_redirects(request_.redirects() + 1); }
  void on_disconnect() {
    if (state_ == State::Joined) state_ = State::Rejoining;
  }

 private:
  State state_ = State::Outside;
  pb::Join request_;
  std::optional<SeatId> seat_;
};

}  // namespace snakepit::client
