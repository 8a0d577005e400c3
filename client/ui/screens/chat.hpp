// Writing a chat message, and sending emotes.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

struct ChatScreen {
  static constexpr Screen kId = Screen::Chat;

  // Or says why not.
  static void open(Context& ui);
  static Menu menu(Context& ui);
  // Closes when your snake starts to move. The draft is kept.
  static void update(Context& ui);
};

// Whether the room has chat, and you are a player or its host.
bool may_chat(const Session& session);
// `key` is one of the four emotes.
void send_emote(Context& ui, Key key);

}  // namespace snakepit::client
