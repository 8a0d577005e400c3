// Decides which address to dial next, after what delay, and how long to wait for an answer.
#pragma once

#include "client/session/endpoint_list.hpp"
#include "common/base/time.hpp"

namespace snakepit::client {

class ReconnectPolicy {
 public:
  void start_at(Address address, const std::optional<Address>& node);
  const EndpointList& endpoints() const { return endpoints_; }
  bool clustered() const { return clustered_; }
  // Takes a server's node list, which is empty for a single host.
  void set_nodes(const std::vector<Address>& nodes, Time now);

  void ignore_node_lists() { uses_node_lists_ = false; }

  // False after too many redirects in a row.
  bool follow_redirect(Address node);
  Duration redirect_delay() const;
  void reset_redirects() { redirects_ = 0; }

  // An outage lasts from a lost connection until the session is online again.
  void begin_outage(Time now) { outage_ = Outage{now}; }
  void end_outage() { outage_.reset(); }
  // Restarts the outage's timer, when a server says that waiting is worthwhile.
  void extend_outage(Time now);
  Duration outage_length(Time now) const { return outage_ ? now - outage_->since : Duration::zero(); }
  // Moves to the next address, and returns the delay before dialling it. `handover` if a node shut down
  // cleanly.
  Duration next_attempt(Time now, bool handover);

  Duration dial_timeout(Time now) const;
  Duration silence_before_ping() const;
  bool timed_out(Duration silence, bool welcomed, Time now) const;

 private:
  struct Outage {
    Time since;
    int attempts = 0;
  };

  bool failing_over(Time now) const;

  EndpointList endpoints_;
  bool clustered_ = false;
  bool uses_node_lists_ = true;
  int redirects_ = 0;
  std::optional<Outage> outage_;
};

}  // namespace snakepit::client
