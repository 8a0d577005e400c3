// Any peer can cause a log line, so only a few such lines are logged at the info level.
#pragma once

#include <spdlog/common.h>

#include "common/base/rate_limiter.hpp"

namespace snakepit::server {

class LogLimit {
 public:
  explicit LogLimit(Rate rate) : rate_(rate) {}

  spdlog::level::level_enum level(Time now) {
    return lines_.take(rate_, now) ? spdlog::level::info : spdlog::level::debug;
  }

 private:
  Rate rate_;
  RateLimiter lines_;
};

}  // namespace snakepit::server
