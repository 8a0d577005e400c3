// Picking a snake's colour, pattern and team.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

class LookScreen {
 public:
  static constexpr Screen kId = Screen::Look;

  static bool offered(const Context& ui);
  Menu menu(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);

 private:
  void change(Context& ui, Session& player, SnakeLook look, bool colour, int step);

  std::size_t player_ = 0;           // Of ServerLink::players().
  std::optional<SnakeLook> wanted_;  // Asked for, and not answered yet.
};

// After joining: asks for the profile's colour and pattern, as far as they are free and suit the team.
void ask_for_saved_look(Context& ui);

// The team `step` places on from the member's, round the ends.
TeamId next_team(const RoomView& room, const MemberView& member, int step);

}  // namespace snakepit::client
