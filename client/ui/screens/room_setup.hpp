// The screens that join a room by name or code, make one, or change its settings.
#pragma once

#include "client/ui/room_form.hpp"
#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct RoomEntryScreen {
  static constexpr Screen kId = Screen::RoomEntry;
  pb::Join request;

  // Opens the screen for that room, with the password field selected.
  static void ask_password(Context& ui, pb::Join request);
  Menu menu(Context& ui);
};

struct RoomFormScreen {
  static constexpr Screen kId = Screen::RoomForm;
  RoomForm form;

  Menu menu(Context& ui);
};

}  // namespace snakepit::client
