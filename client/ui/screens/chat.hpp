// Writing a chat message, and sending emotes.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct ChatScreen {
  static constexpr Screen kId = Screen::Chat;

  // Or says why not.
  static void open(Context& ui);
  static Menu menu(Context& ui);
  // It stays open when play begins, so that the rest of a sentence does not act as game keys. An arrow key
  // then closes it, and the draft is kept.
  static void update(Context& ui);
  static bool intercept(Context& ui, Key key);
};

// `key` is one of the four emotes.
void send_emote(Context& ui, Key key);

}  // namespace snakepit::client
