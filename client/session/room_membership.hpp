// Which room a session wants or is in, and the Join that gets its seat back on a new connection.
#pragma once

#include <optional>

#include "common/base/short_code.hpp"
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
  const std::string& code() const { return code_; }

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
    request_.clear_code();
    request_.clear_take_over();  // Two devices must not take the seat from each other in turn.
    set_code(joined.code());
    if (!joined.invite_key().empty()) request_.set_invite_key(joined.invite_key());
  }
  void on_invite(const pb::Invite& invite) {
    if (!in_room()) return;
    request_.clear_password();
    request_.set_invite_key(invite.key());
    set_code(invite.code());
  }
  // If a room that lasts is gone, its owner has closed it, and a rejoin must not make it again.
  void on_state(const pb::RoomState& room) { request_.set_existing_only(room.lasts()); }
  // After try_as_code(). True if the Join is worth sending again, by name.
  bool fall_back_to_name(const pb::Error& error) {
    const bool about_code =
        error.code() == pb::ERROR_CODE_WRONG_CODE || error.code() == pb::ERROR_CODE_UNAVAILABLE;
    if (!about_code || state_ != State::Joining || request_.code().empty() || request_.room().empty())
      return false;
    request_.clear_code();
    // A mistyped code must not make a room. A plain word was not meant as a code.
    if (!request_.has_settings() && request_.room().find_first_of("-23456789") != std::string::npos)
      request_.set_existing_only(true);
    return true;
  }
  void on_redirect() { request_.set_redirects(request_.redirects() + 1); }
  void on_disconnect() {
    if (state_ == State::Joined) state_ = State::Rejoining;
  }

 private:
  void set_code(std::string_view code) { code_ = parse_short_code(code).value_or(""); }

  State state_ = State::Outside;
  pb::Join request_;
  std::optional<SeatId> seat_;
  std::string code_;
};

// For a room that a person has typed. If its name has the form of a room's code, that is tried first.
inline void try_as_code(pb::Join& request) {
  request.set_code(parse_short_code(request.room()).value_or(""));
}

}  // namespace snakepit::client
