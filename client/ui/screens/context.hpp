// What a screen is and what it may use. A screen is a struct with its own data, an id `kId`, and any of:
//
//   Menu menu(Context&)              its rows, with what each does
//   void press(Context&, Key)        takes the keys, in place of the menu; the game's also takes a Tick
//   bool intercept(Context&, Key)    sees a key first; true if it has used it
//   void update(Context&)            each frame while it is on top: sends its queries
//   void receive(Context&, message)  each server message, on top or not; must not open or close screens
//   void refused(Arrival)            likewise, for an error that leaves the connection open
//
// To add one, list it in Screen (menu.hpp) and AnyScreen (screen_stack.hpp).
#pragma once

#include "client/ui/chat_log.hpp"
#include "client/ui/key_map.hpp"
#include "client/ui/server_link.hpp"

namespace snakepit::client {

class ScreenStack;

// The line that every screen shows at the bottom.
struct Notice {
  std::string text;
  Time since;
  Duration lifetime{};
};

struct Context {
  const AppOptions& options;
  ServerLink& link;
  ScreenStack& screens;
  KeyMap keys;
  Notice notice;
  std::optional<Exit> exit;
  std::function<void(const View&, bool follows)> on_snapshot;
  HiddenChat hidden_chat;
  std::map<std::string, pb::Said> last_lines;  // Of this room, by name, for a report.
  bool joins_to_close = false;  // The Join that awaits an answer is only for closing that room.
  Time confirm_quit_until;      // Until then, Enter quits.
  std::string daily_room;       // The name under which the next daily run can be watched, if any.

  Time now() const { return options.now(); }
  Session& session() const { return *link.session(); }
  void notify(std::string text, Duration lifetime = Seconds(8)) {
    notice = {std::move(text), now(), lifetime};
  }
  // Enter confirms, not a second Quit: on AZERTY, q is where Left is expected, so it may be pressed twice by
  // mistake.
  void ask_to_quit(const std::string& question) {
    constexpr Duration kTimeToConfirm = Seconds(4);
    confirm_quit_until = now() + kTimeToConfirm;
    notify(question + " Enter quits; any other key plays on.", kTimeToConfirm);
  }
  // Withdraws that question. False if it was not open.
  bool close_quit_question() {
    if (now() >= std::exchange(confirm_quit_until, {})) return false;
    notice = {};
    return true;
  }
  bool hosts_server() const { return link.local_server() && link.local_server()->hosting; }
  // A hosted server stops with this program, and friends may be in any of its rooms.
  void quit() { hosts_server() ? ask_to_quit("End the game for everyone?") : void(exit = Exit{}); }
  // Saves a setting. A profile that cannot be written is no reason to end a game.
  void remember(std::string_view key, std::string_view value) {
    try {
      if (!link.guest()) options.save_setting(key, value);
    } catch (const std::runtime_error& error) {
      notify(error.what());
    }
  }
};

}  // namespace snakepit::client
