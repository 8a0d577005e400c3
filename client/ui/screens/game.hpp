// A live room: the board with its keys, and the menu over it.
#pragma once

#include "client/ui/room_form.hpp"
#include "client/ui/scene_builder.hpp"
#include "client/ui/screens/context.hpp"

namespace snakepit::client {

class GameScreen {
 public:
  static constexpr Screen kId = Screen::Game;

  explicit GameScreen(pb::RoomSettings requested) : requested_(std::move(requested)) {}

  void press(Context& ui, Key key);
  void receive(Context& ui, const pb::ServerMessage& message);
  void on_snapshot(Context& ui);
  // Call on each update, also while another screen is on top.
  void fetch_personal_best(Context& ui);
  Scene scene(const Context& ui) const;

  // Pauses a solo game while the board is hidden, so that the snake does not die behind a menu.
  void set_hidden(Context& ui, bool hidden);
  bool paused_while_hidden() const { return paused_while_hidden_; }

  RoomForm settings_form(const Context& ui) const;
  // Sends the host's new settings, and returns to the board.
  void configure(Context& ui, RoomForm form, const pb::RoomSettings& settings);
  // The form of the last configure(), to reopen if the server refuses it.
  std::optional<RoomForm> take_submitted_form() { return std::exchange(submitted_form_, std::nullopt); }

 private:
  void steer(Context& ui, Key key);
  void quit(Context& ui);

  pb::RoomState room_;
  pb::RoomSettings requested_;  // Has the map's text, which the server does not send back.
  std::optional<RoomForm> submitted_form_;
  SceneBuilder scene_;
  Fetch<PersonalBest> best_;
  bool paused_while_hidden_ = false;
  Time confirm_quit_until_;
};

struct RoomMenuScreen {
  static constexpr Screen kId = Screen::RoomMenu;

  static Menu menu(Context& ui);
};

struct InviteScreen {
  static constexpr Screen kId = Screen::Invite;

  static Menu menu(Context& ui);
};

}  // namespace snakepit::client
