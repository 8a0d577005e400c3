// The server's clock and the round trip to it, estimated from pings. The browser's server_clock.ts is the
// same, and both run the cases in tests/client/cases/netcode.txt.
#pragma once

#include <array>

#include "common/protocol/basics.hpp"

namespace snakepit::client {

class ServerClock {
 public:
  void add(Time sent, Micros server, Time received);

  bool known() const { return count_ > 0; }
  // The program's own start slows the first pings, so it takes a few to trust the estimates.
  bool settled() const { return count_ >= 5; }
  Time local(Micros server) const { return zero_ + server; }

  // The median of recent pings, which one slow ping does not move.
  Duration round_trip() const { return round_trip_; }
  // From the quickest recent round trip to the second slowest.
  Duration round_trip_spread() const { return round_trip_spread_; }
  // How long before a time on local() a message must leave to arrive by then, on average. It uses only the
  // upstream delay, so it holds on an asymmetric link and for a client that reads once a frame.
  Duration uplink() const { return uplink_; }
  // How much longer than that a slow ping took. The very slowest is left out.
  Duration uplink_jitter() const { return uplink_jitter_; }

 private:
  struct Sample {
    Duration round_trip{};
    Time departure;  // When the ping left, less the server's time at its arrival.
  };

  std::array<Sample, 16> samples_{};  // Newest first.
  std::size_t count_ = 0;
  Time zero_;
  Duration round_trip_{};
  Duration round_trip_spread_{};
  Duration uplink_{};
  Duration uplink_jitter_{};
};

}  // namespace snakepit::client
