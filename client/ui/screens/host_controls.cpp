#include "client/ui/screens/host_controls.hpp"

#include "client/ui/screen_stack.hpp"

namespace snakepit::client {

Menu HostControlsScreen::menu(Context& ui) {
  const RoomView& room = ui.session().view().room;
  const auto sends = [&ui](const pb::Moderate& change) { return [&ui, change] { moderate(ui, change); }; };
  Menu menu = submenu("Host controls");
  pb::Moderate change;
  change.set_lock(!room.entry_locked);
  menu.rows.push_back(
      switch_row("Lock", room.entry_locked, "Only those who are here now get a seat.", sends(change)));
  change.set_chat(!room.chat);
  menu.rows.push_back(switch_row("Chat", room.chat, "Messages and emotes, for everyone.", sends(change)));
  change.set_password(password);
  menu.rows.push_back(password_row("New password", password,
                                   "Enter sets it. The old one, old links and the old code stop working.",
                                   password.empty() ? std::function<void()>([] {}) : sends(change)));
  if (ui.screens.find<GameScreen>()->is_private()) {
    change.set_password("");
    menu.rows.push_back(action_row({"Remove the password"}, "The room becomes public.", sends(change)));
  }
  for (const std::string& name : room.kicked) {
    change.set_unkick(name);
    menu.rows.push_back(action_row({"Let " + name + " back in"}, "Undoes the kick.", sends(change)));
  }
  return menu;
}

void HostControlsScreen::update(Context& ui) {
  if (ui.session().view().synced && !ui.session().may(pb::ACTION_MODERATE)) ui.screens.pop();
}

void HostControlsScreen::receive(Context& ui, const pb::ServerMessage& message) {
  if (!message.has_invite()) return;
  password.clear();
  ui.notify(message.invite().key().empty()
                ? "The room is public now."
                : "The password is set. Invite friends has the new link and code.");
}

bool moderate(Context& ui, const pb::Moderate& change) {
  pb::ClientMessage request;
  *request.mutable_moderate() = change;
  return ui.link.send(request, ServerLink::kHeavy);
}

}  // namespace snakepit::client
