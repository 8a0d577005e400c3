// The room's code, link and QR code.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct InviteScreen {
  static constexpr Screen kId = Screen::Invite;

  static Menu menu(Context& ui);
};

}  // namespace snakepit::client
