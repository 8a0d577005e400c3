// A second seat in the same room, over a connection of its own, for two people at one window.
#pragma once

#include "client/session/session.hpp"
#include "client/ui/options.hpp"

namespace snakepit::client {

// It has the first player's secret but a name of its own, since a kick, a mute and a rename go by name.
class SecondPlayer {
 public:
  SecondPlayer(const AppOptions& options, const Destination& server, const Session& first);
  ~SecondPlayer() { session_.leave(); }
  SecondPlayer(const SecondPlayer&) = delete;
  SecondPlayer& operator=(const SecondPlayer&) = delete;

  Session& session() { return session_; }
  // The server's latest refusal, which this clears.
  std::string take_refusal() { return std::exchange(refusal_, {}); }
  // It was refused a seat, was removed, or has lost the server for good.
  bool gone() const { return outside_ || session_.link() == Link::Ended; }

 private:
  Session session_;
  std::shared_ptr<void> connection_;
  std::string refusal_;
  bool outside_ = false;
};

}  // namespace snakepit::client
