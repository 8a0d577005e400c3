// The title screen, with quick matches and the room list, and the help screen.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

class TitleScreen {
 public:
  static constexpr Screen kId = Screen::Title;

  // Closes all other screens, and asks for the room list after `delay`. The chosen mode is kept.
  static void show(Context& ui, Duration delay = {});

  Menu menu(Context& ui);
  void update(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);
  bool lists_room(std::string_view name) const;

 private:
  void add_room_rows(Context& ui, std::vector<Row>& rows) const;

  std::size_t quick_mode_ = 0;
  Fetch<pb::RoomList> rooms_;
  Fetch<pb::Leaderboard> daily_;
  Time refresh_at_;
};

// The front end draws its contents from legend.hpp.
struct HelpScreen {
  static constexpr Screen kId = Screen::Help;

  static Menu menu(Context& ui);
  static void press(Context& ui, Key key);
};

// Rows that the room menu has too.
Row help_row(Context& ui);
Row quit_row(Context& ui);

}  // namespace snakepit::client
