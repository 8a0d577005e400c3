#include "client/ui/screens/chat.hpp"

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

bool a_snake_moves(const Context& ui) {
  const std::vector<Session*> players = ui.link.players();
  return std::any_of(players.begin(), players.end(), [](const Session* player) {
    const View& view = player->view();
    return player->seat() && player->snake()->state == SnakeState::Alive &&
           view.room.activity == Activity::Running && view.progress.phase == Phase::Playing;
  });
}

// Empty if you may speak.
std::string_view why_silent(const Context& ui) {
  const Session& session = ui.session();
  const MemberView* own = own_member(session);
  if (session.may(pb::ACTION_CHAT))
    return ui.hidden_chat.all ? "You have hidden the chat. Show it again under Players." : "";
  if (!session.view().room.chat) return "Chat is off here.";
  return own != nullptr && own->muted ? "The host has muted you." : "Only players and the host can chat.";
}

}  // namespace

void ChatScreen::open(Context& ui) {
  if (const std::string_view why = why_silent(ui); !why.empty())
    return ui.notify(std::string(why), Seconds(3));
  if (a_snake_moves(ui)) return ui.notify("While your snake moves, keys 1 to 4 send emotes.", Seconds(2));
  ui.notice = {};
  ui.screens.push(ChatScreen{});
}

Menu ChatScreen::menu(Context& ui) {
  GameScreen& game = *ui.screens.find<GameScreen>();
  std::string& draft = game.draft();
  Row row = text_row("Say", draft, "", [&ui, &game] {
    if (a_snake_moves(ui)) {
      ui.notify("Your line is kept until your snake stops.", Seconds(3));
      return void(ui.screens.pop_to<GameScreen>());
    }
    if (game.send_draft(ui)) ui.screens.pop();
  });
  row.type = [&draft](std::string_view typed) {
    draft = std::string(clip_to_columns(draft + printable(typed), kMaxChatColumns));
    while (draft.size() > kMaxChatBytes) erase_last_character(draft);
  };
  return {.title = "Chat", .rows = {std::move(row)}, .hints = {{"Enter", "send"}, {"Esc", "back"}}};
}

void ChatScreen::update(Context& ui) {
  if (a_snake_moves(ui)) ui.notify("Your snake is moving: an arrow key or Esc closes the chat.", Millis(200));
}

bool ChatScreen::intercept(Context& ui, Key key) {
  if (steers(key) && a_snake_moves(ui)) ui.screens.pop_to<GameScreen>();
  return false;  // The game gets the key, with its tick.
}

void send_emote(Context& ui, Key key) {
  if (const std::string_view why = why_silent(ui); !why.empty())
    return ui.notify(std::string(why), Seconds(2));
  pb::ClientMessage request;
  request.mutable_say()->set_emote(
      static_cast<pb::Emote>(pb::EMOTE_HELLO + static_cast<int>(key) - static_cast<int>(Key::Hello)));
  ui.link.send(request);
}

}  // namespace snakepit::client
