// The server's clock and the round trip to it, estimated from pings.
#pragma once

#include <algorithm>
#include <array>

#include "common/protocol/basics.hpp"

namespace snakepit::client {

class ServerClock {
 public:
  void add(Time sent, Micros server, Time received) {
    const Duration round_trip = received - sent;
    departures_[count_ % departures_.size()] = sent - server;
    samples_[count_++ % samples_.size()] = {round_trip, sent + round_trip / 2 - server};
    // The fastest recent ping was queued least, so its midpoint is the best estimate.
    const auto* end = samples_.cbegin() + std::min(count_, samples_.size());
    zero_ = std::min_element(samples_.cbegin(), end, [](auto a, auto b) {
              return a.round_trip < b.round_trip;
            })->zero;
    round_trip_ = count_ == 1 ? round_trip : (3 * round_trip_ + round_trip) / 4;
  }

  bool known() const { return count_ > 0; }
  Duration round_trip() const { return round_trip_; }  // Smoothed.
  Time local(Micros server) const { return zero_ + server; }

  // When to send a message so that it arrives at that server time, on average. Uses only the upstream delay,
  // so it holds on an asymmetric link and for a client that reads once a frame.
  Time send_by(Micros server) const {
    const auto sorted = sorted_departures();
    const std::size_t count = std::min(count_, sorted.size());
    const std::size_t outliers = count / 8;
    Duration sum{};
    for (std::size_t i = outliers; i < count - outliers; ++i) sum += sorted[i] - sorted[0];
    return sorted[0] + sum / static_cast<int>(std::max<std::size_t>(1, count - 2 * outliers)) + server;
  }

  // How much longer than average a slow ping took to reach the server. The very slowest is left out.
  Duration uplink_jitter() const { return send_by(Micros(0)) - sorted_departures()[count_ >= 8 ? 1 : 0]; }

  // From the quickest recent round trip to the second slowest.
  Duration round_trip_spread() const {
    if (count_ < 3) return {};
    auto sorted = samples_;
    const std::size_t count = std::min(count_, sorted.size());
    std::partial_sort(sorted.begin(), sorted.begin() + count, sorted.begin() + count,
                      [](const Sample& a, const Sample& b) { return a.round_trip < b.round_trip; });
    return sorted[count - 2].round_trip - sorted[0].round_trip;
  }

 private:
  struct Sample {
    Duration round_trip{};
    Time zero;
  };

  std::array<Time, 16> sorted_departures() const {
    auto sorted = departures_;
    std::sort(sorted.begin(), sorted.begin() + std::min(count_, sorted.size()));
    return sorted;
  }

  std::array<Sample, 8> samples_{};
  std::array<Time, 16> departures_{};  // Each ping's local send time minus its server arrival time.
  std::size_t count_ = 0;
  Time zero_;
  Duration round_trip_{};
};

}  // namespace snakepit::client
