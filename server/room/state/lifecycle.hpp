// Whether a room can tick, and the timed steps from a suspension back to play:
//
//   Active -> Suspended -> Gathering -> Resuming -> Active        Any state -> Closed
//   Active -> Interrupted -> Resuming
#pragma once

#include <optional>
#include <variant>

#include "common/base/time.hpp"

namespace snakepit::server {

// Why a room was suspended, which decides how long it waits for its players when it resumes.
enum class SuspendCause : std::uint8_t {
  LeftOrRestarted,  // Its players left, or the server restarted.
  Failover,         // Its node died, and another took it over.
  Handover,         // Its node shut down, and another took it over at once.
};

class Lifecycle {
 public:
  // The room ticks, unless its players hold or pause it.
  struct Active {};
  // Every connected player has gone silent.
  struct Interrupted {};
  // No player is connected.
  struct Suspended {
    std::optional<Time> expires;
    SuspendCause cause = SuspendCause::LeftOrRestarted;
  };
  // One player is back, and the room waits for the others.
  struct Gathering {
    Time until;
    SuspendCause cause = SuspendCause::LeftOrRestarted;
  };
  // The countdown before play goes on.
  struct Resuming {
    Time until;
  };
  struct Closed {};

  template <typename State>
  bool is() const {
    return std::holds_alternative<State>(state_);
  }
  // When the current state ends by itself.
  std::optional<Time> deadline() const;

  void interrupt() { state_ = Interrupted{}; }
  void activate() { state_ = Active{}; }
  // For a room that was loaded from a checkpoint. It has no expiry until suspend_until().
  void restore(SuspendCause cause) { state_ = Suspended{std::nullopt, cause}; }
  // A room that is suspended already keeps its expiry.
  void suspend_until(Time expires);
  void gather(Time now);
  void count_down(Time now);
  void close() { state_ = Closed{}; }

 private:
  SuspendCause cause() const;

  std::variant<Active, Interrupted, Suspended, Gathering, Resuming, Closed> state_;
};

}  // namespace snakepit::server
