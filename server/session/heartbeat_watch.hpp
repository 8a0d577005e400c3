// Notices when a client that answers its snapshots has stopped. See Hello.heartbeats.
#pragma once

#include "common/base/time.hpp"

namespace snakepit::server {

class HeartbeatWatch {
 public:
  void set_enabled(bool enabled) { state_ = enabled ? State::Answered : State::Off; }

  // Returns whether the client has just gone silent.
  bool on_snapshot(Time now) {
    constexpr Millis kLongestWait{700};
    if (state_ == State::Answered) {
      state_ = State::Waiting;
      waiting_since_ = now;
      snapshots_ = 0;
    }
    // A client may leave one snapshot unanswered, which matters where ticks are slow.
    if (state_ != State::Waiting || ++snapshots_ <= 2 || now - waiting_since_ < kLongestWait) return false;
    state_ = State::Silent;
    return true;
  }

  // Returns whether that ends a silence.
  bool on_message() {
    const bool was_silent = state_ == State::Silent;
    if (state_ != State::Off) state_ = State::Answered;
    return was_silent;
  }

 private:
  enum class State : std::uint8_t { Off, Answered, Waiting, Silent };

  Time waiting_since_;
  std::uint32_t snapshots_ = 0;  // Since the last message.
  State state_ = State::Off;
};

}  // namespace snakepit::server
