// Everyone in the room, and what you or the host can do about one of them.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct PlayersScreen {
  static constexpr Screen kId = Screen::Players;

  static void open(Context& ui);
  static Menu menu(Context& ui);
};

struct MemberScreen {
  static constexpr Screen kId = Screen::Member;
  std::string name;
  std::string new_name;

  Menu menu(Context& ui);
  // Closes if they have left.
  void update(Context& ui) const;
};

}  // namespace snakepit::client
