// Lets something happen at an even rate, with a burst at first.
#pragma once

#include <algorithm>

#include "common/protocol/basics.hpp"

namespace snakepit {

class Ration {
 public:
  Ration(Duration interval, int burst) : interval_(interval), slack_(interval * (burst - 1)) {}

  bool take(Time now) {
    if (spent_until_ > now + slack_) return false;
    spent_until_ = std::max(spent_until_, now) + interval_;
    return true;
  }

 private:
  Duration interval_;
  Duration slack_;
  Time spent_until_;
};

}  // namespace snakepit
