// Gives a connection the ArrivalClock of its node. Each node of a cluster has its own clock.
#pragma once

#include <map>
#include <memory>

#include "client/load/arrival_clock.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client::load {

class NodeClock {
 public:
  // By node address. A clock is freed with its last connection, since a restarted node has a new time base.
  using Shared = std::map<std::string, std::weak_ptr<ArrivalClock>>;

  // Returns whether the message was a valid pong.
  bool update(Shared& clocks, const pb::ServerMessage& message, Time at) {
    if (message.has_welcome())
      move_to(clocks, message.welcome().nodes().empty() ? "" : message.welcome().nodes(0));
    const pb::Pong& pong = message.pong();
    if (!message.has_pong() || pong.echo() > micros_of(at) || pong.server_us() >> 52 != 0) return false;
    clock_->add(Micros(pong.server_us()), at);
    return true;
  }

  const ArrivalClock& get() const { return *clock_; }

 private:
  void move_to(Shared& clocks, const std::string& node) {
    std::erase_if(clocks, [](const auto& entry) { return entry.second.expired(); });
    std::weak_ptr<ArrivalClock>& known = clocks[node];
    clock_ = known.expired() ? std::make_shared<ArrivalClock>() : known.lock();
    known = clock_;
  }

  std::shared_ptr<ArrivalClock> clock_ = std::make_shared<ArrivalClock>();
};

}  // namespace snakepit::client::load
