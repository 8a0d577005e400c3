// A player's client, less its input devices and its drawing. A front end's loop is:
//
//   wait for input or the network;  press() and type() the keys;  update();  stop if exit();
//   draw scene() if there is one, then menu() or the help over it, then notice().
#pragma once

#include "client/ui/key_map.hpp"
#include "client/ui/options.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client {

class ReplayPlayer;

class App {
 public:
  // Throws std::runtime_error with one line for a bad profile or replay file.
  App(const Launch& launch, AppOptions options);
  ~App();  // Leaves the room.

  // Called whenever the View of a game or replay has taken a snapshot: for sounds and animation.
  // `follows` if it is one delta on from the last call, and not a keyframe or a jump. The listener must not
  // call a non-const method.
  void on_snapshot(std::function<void(const View&, bool follows)> listener);

  // If the key steers, the server holds the turn until the tick `not_before`. A front end that draws the head
  // ahead passes the tick on which that head reaches its next cell.
  void press(Key key, Tick not_before = 0);
  // A key on the second player's side of the keyboard, or on their gamepad. Unless it steers a second
  // snake, it is the same as press().
  void press_second(Key key, Tick not_before = 0);
  // One character, as UTF-8. It goes into the selected field, or else does what keys() says.
  void type(std::string_view character, Tick not_before = 0);
  // From now on 2 and 4 steer, and are not emotes. Typing 6 or 8 in a game does the same.
  void steer_by_keypad();
  // Moves the selection up or down by one row, for a mouse wheel.
  void scroll(int step);
  // Selects a row of menu(), for a pointer.
  void select(std::size_t row);
  // False while the front end cannot show the board, which pauses a solo game.
  void set_visible(bool visible);
  // Call after input and network events, and at least 10 times a second (each frame, for a smooth replay).
  void update();

  Screen screen() const;
  // Whether a text field is selected, so that letters are text and not commands.
  bool typing() const;
  Menu menu() const;
  const KeyMap& keys() const;
  // For the help screen.
  std::vector<KeyHint> help_keys() const;
  // Present in a room and in a replay, whatever screen is over it. Valid until the next call of the loop.
  std::optional<Scene> scene() const;
  // One line for every screen to show: a refusal, a saved file, or that the server is being redialled.
  std::string notice() const;
  const std::optional<Exit>& exit() const;

  // Either may be null. For the server's clock and pending turns, and for the replay's position and speed.
  const Session* session() const;
  const ReplayPlayer* replay() const;
  // Null unless a second player has a seat.
  const Session* second_session() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace snakepit::client
