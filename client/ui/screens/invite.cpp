#include "client/ui/screens/invite.hpp"

namespace snakepit::client {

Menu InviteScreen::menu(Context& ui) {
  Menu menu{.title = "Invite friends", .hints = {{"Esc", "back"}}, .link = ui.link.invite_link()};
  menu.text =
      menu.link.empty() ? "Friends on this server join by the room's name or code."
      : ui.link.invite_is_local()
          ? "This link works only on this machine. For others, host a game, or give the server a public URL."
          : "Scan the QR code, or open the link in a browser or in Snakepit.";
  if (const std::string& code = ui.session().room_code(); !code.empty()) menu.code = "Room code " + code;
  return menu;
}

}  // namespace snakepit::client
