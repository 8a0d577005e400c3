#include "client/session/reconnect_policy.hpp"

#include <algorithm>

#include "common/grid/random.hpp"

namespace snakepit::client {
namespace {

struct Timeouts {
  Duration ping_after;
  Duration redial_after;
  Duration max_backoff;
};
constexpr Timeouts kSingleHost{Seconds(3), Seconds(8), Seconds(2)};
// Another node takes over a silent node's rooms after 3 seconds.
constexpr Timeouts kCluster{Seconds(1), Millis(3250), Millis(500)};

constexpr Duration kFirstBackoff = Millis(100);
constexpr Duration kDialTimeout = Seconds(5);
// A frozen node accepts connections and never answers, so the start of an outage uses a short timeout. Later,
// a slow link or a busy server is the likelier cause.
constexpr Duration kFailoverTimeout = Millis(1500);
constexpr Duration kFailoverPeriod = Seconds(5);
constexpr int kImmediateRedirects = 3;
constexpr int kMaxRedirects = 8;

const Timeouts& timeouts(bool clustered) { return clustered ? kCluster : kSingleHost; }

}  // namespace

void ReconnectPolicy::start_at(Address address, const std::optional<Address>& node) {
  endpoints_ = EndpointList(std::move(address));
  if (node) endpoints_.set_current(*node);
}

void ReconnectPolicy::set_nodes(const std::vector<Address>& nodes, Time now) {
  if (uses_node_lists_) endpoints_.set_nodes(nodes, micros_of(now));
  clustered_ = !nodes.empty();
}

bool ReconnectPolicy::follow_redirect(Address node) {
  if (++redirects_ > kMaxRedirects) return false;
  endpoints_.set_current(std::move(node));
  clustered_ = true;
  return true;
}

// Nodes that keep redirecting to each other get time to agree.
Duration ReconnectPolicy::redirect_delay() const {
  return redirects_ <= kImmediateRedirects ? Duration::zero() : kCluster.max_backoff;
}

void ReconnectPolicy::extend_outage(Time now) {
  if (outage_) outage_->since = now;
}

Duration ReconnectPolicy::next_attempt(Time now, bool handover) {
  endpoints_.rotate();
  const int earlier = outage_ ? outage_->attempts++ : 0;
  if (clustered_ && handover && earlier + 1 < static_cast<int>(endpoints_.size())) return Duration::zero();
  const Duration backoff =
      std::min(timeouts(clustered_).max_backoff, kFirstBackoff * (1 << std::min(earlier, 5)));
  // Jitter keeps a restarted server's clients from all dialling at once.
  return backoff * Random{static_cast<std::uint64_t>(now.time_since_epoch().count())}.between(50, 100) / 100;
}

Duration ReconnectPolicy::dial_timeout(Time now) const {
  return failing_over(now) ? kFailoverTimeout : kDialTimeout;
}

Duration ReconnectPolicy::silence_before_ping() const { return timeouts(clustered_).ping_after; }

bool ReconnectPolicy::timed_out(Duration silence, bool welcomed, Time now) const {
  return silence > timeouts(clustered_).redial_after ||
         (!welcomed && failing_over(now) && silence >= kFailoverTimeout);
}

bool ReconnectPolicy::failing_over(Time now) const {
  return clustered_ && outage_ && outage_length(now) < kFailoverPeriod;
}

}  // namespace snakepit::client
