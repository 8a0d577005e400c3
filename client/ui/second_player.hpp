// A second seat in the same room, over a connection of its own, for two people at one window.
#pragma once

#include "client/session/session.hpp"
#include "client/ui/options.hpp"

namespace snakepit::client {

// A guest: a player of the first one's secret, under a made-up name, so that the guest's real name stays free
// for their own device.
class SecondPlayer {
 public:
  // `name` may be empty.
  SecondPlayer(const AppOptions& options, Destination server, const Session& first, std::string name);
  ~SecondPlayer() { session_->leave(); }
  SecondPlayer(const SecondPlayer&) = delete;
  SecondPlayer& operator=(const SecondPlayer&) = delete;

  Session& session() { return *session_; }
  // Call on each update. If the name is taken, it tries the next number.
  void update();
  // The server's latest refusal, which this clears.
  std::string take_refusal() { return std::exchange(refusal_, {}); }
  // It was refused a seat, was removed, or has lost the server for good.
  bool gone() const { return outside_ || session_->link() == Link::Ended; }

 private:
  void connect();

  const AppOptions& options_;
  Destination server_;
  const Session& first_;
  std::string name_;
  int number_ = 0;
  std::unique_ptr<Session> session_;
  std::shared_ptr<void> connection_;
  std::string refusal_;
  bool outside_ = false;
};

}  // namespace snakepit::client
