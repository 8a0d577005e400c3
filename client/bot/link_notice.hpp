// Says on stderr when the server is lost and when it is back: once, however many sessions there are.
#pragma once

#include <fmt/core.h>

#include <set>

#include "client/core/session.hpp"

namespace snakepit {

class LinkNotice {
 public:
  void update(const Session& session) {
    if (session.link() == Link::Reconnecting) {
      if (lost_.empty()) fmt::print(stderr, "{} Reconnecting...\n", session.problem());
      lost_.insert(&session);
    } else if (session.link() == Link::Online && lost_.erase(&session) > 0 && lost_.empty()) {
      fmt::print(stderr, "Reconnected.\n");
    }
  }

 private:
  std::set<const Session*> lost_;
};

}  // namespace snakepit
