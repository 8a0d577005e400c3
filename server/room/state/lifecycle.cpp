#include "server/room/state/lifecycle.hpp"

namespace snakepit::server {
namespace {

struct ResumeDelays {
  Duration gathering;
  Duration countdown;
};

// After a handover the players are still watching, and their clients reconnect at once.
constexpr ResumeDelays resume_delays(SuspendCause cause) {
  switch (cause) {
    case SuspendCause::Failover: return {Seconds(2), Seconds(2)};
    case SuspendCause::Handover: return {Millis(600), Millis(300)};
    case SuspendCause::LeftOrRestarted: break;
  }
  return {Seconds(10), Seconds(2)};
}

}  // namespace

std::optional<Time> Lifecycle::deadline() const {
  if (const auto* suspended = std::get_if<Suspended>(&state_)) return suspended->expires;
  if (const auto* gathering = std::get_if<Gathering>(&state_)) return gathering->until;
  if (const auto* resuming = std::get_if<Resuming>(&state_)) return resuming->until;
  return std::nullopt;
}

void Lifecycle::suspend_until(Time expires) {
  if (!is<Suspended>() || !deadline()) state_ = Suspended{expires, cause()};
}

void Lifecycle::gather(Time now) { state_ = Gathering{now + resume_delays(cause()).gathering, cause()}; }

void Lifecycle::count_down(Time now) { state_ = Resuming{now + resume_delays(cause()).countdown}; }

SuspendCause Lifecycle::cause() const {
  if (const auto* suspended = std::get_if<Suspended>(&state_)) return suspended->cause;
  if (const auto* gathering = std::get_if<Gathering>(&state_)) return gathering->cause;
  return SuspendCause::LeftOrRestarted;
}

}  // namespace snakepit::server
