// What the host can change without starting a new game.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct HostControlsScreen {
  static constexpr Screen kId = Screen::HostControls;
  std::string password;

  Menu menu(Context& ui);
  // Closes if you may no longer use it.
  static void update(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);
};

// False if it could not be sent.
bool moderate(Context& ui, const pb::Moderate& change);

}  // namespace snakepit::client
