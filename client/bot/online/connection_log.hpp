// Logs lost, stalled and restored connections to stderr, once for all sessions.
#pragma once

#include <fmt/format.h>

#include <set>
#include <utility>

#include "client/session/session.hpp"

namespace snakepit::client::bot::online {

class ConnectionLog {
 public:
  void update(const Session& session) {
    if (session.link() == Link::Reconnecting) {
      if (lost_.empty()) {
        last_logged_ = session.problem();
        stalled_ = false;
        fmt::print(stderr, "{} Reconnecting...\n", last_logged_);
      }
      lost_.insert(&session);
    } else if (session.link() == Link::Online && lost_.erase(&session) > 0 && lost_.empty()) {
      fmt::print(stderr, "Reconnected.\n");
    }
  }

  void update(const Session& session, const pb::ServerMessage& message) {
    if (message.has_stall() && std::exchange(stalled_, session.stalled()) != session.stalled()) {
      fmt::print(stderr, "The server's database is {}.\n", stalled_ ? "away, so play stands still" : "back");
    }
    const bool turned_away =
        message.error().closing() && message.error().code() == pb::ERROR_CODE_UNAVAILABLE;
    if (turned_away && !lost_.empty() &&
        std::exchange(last_logged_, session.problem()) != session.problem()) {
      fmt::print(stderr, "{}\n", last_logged_);
    }
  }

 private:
  bool stalled_ = false;
  std::string last_logged_;
  std::set<const Session*> lost_;
};

}  // namespace snakepit::client::bot::online
