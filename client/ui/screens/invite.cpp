#include "client/ui/screens/invite.hpp"

namespace snakepit::client {

Menu InviteScreen::menu(Context& ui) {
  return {.title = "Invite friends",
          .hints = {{"Esc", "back"}},
          .text = ui.link.invite_is_local() ? "This link works only on this machine. For others, host a "
                                              "game, or give the server a public URL."
                                            : "Scan the code, or open the link in a browser or in Snakepit.",
          .link = ui.link.invite_link()};
}

}  // namespace snakepit::client
