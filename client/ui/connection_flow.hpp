// Chooses the screen as the connection and the room change: from launch to the title or a game, and back to
// the screen that can mend a failure.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

class ConnectionFlow {
 public:
  explicit ConnectionFlow(Context& ui) : ui_(ui) {}

  // Connects, or first asks for a name.
  void start(const Launch& launch);
  // Call after the open screens have seen the message.
  void on_message(const pb::ServerMessage& message, const Arrival& arrival);
  // Call on each update.
  void update();
  // Withdraws the Join that ConnectingScreen waits for, and shows the title.
  void cancel_join();

 private:
  void remember();
  void on_first_welcome();
  void on_identity(const pb::Identity& player, const Arrival& arrival);
  void on_joined();
  void on_error(const pb::Error& error, const Arrival& arrival);
  void on_session_ended();

  Context& ui_;
  std::optional<pb::Join> launch_join_;  // From the command line, until the server answers it.
  Address launch_address_;
  std::function<void()> after_message_;  // A session cannot be replaced from within its own callback.
  bool offers_own_server_ = false;       // No server was named, and none has answered yet.
};

}  // namespace snakepit::client
