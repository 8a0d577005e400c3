// The menu over a game.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct RoomMenuScreen {
  static constexpr Screen kId = Screen::RoomMenu;

  static Menu menu(Context& ui);
};

// Leaves for the title screen.
void leave_room(Context& ui);

// A menu that opens from the room's.
Menu submenu(std::string title);

}  // namespace snakepit::client
