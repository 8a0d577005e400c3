#include "client/ui/screens/chat.hpp"

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kTimeToStopTyping = Millis(700);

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
  if (!session.view().room.chat) return "Chat is off here.";
  if (!may_chat(session)) return "Only players and the host can chat.";
  if (own != nullptr && own->muted) return "The host has muted you.";
  return ui.hidden_chat.all ? "You have hidden the chat. Show it again under Players." : "";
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
  std::string& draft = ui.screens.find<GameScreen>()->draft();
  Row row = text_row("Say", draft, "", [&ui, &draft] {
    pb::ClientMessage request;
    request.mutable_say()->set_text(std::string(trim_spaces(draft)));
    if (!request.say().text().empty() && !ui.link.send(request)) return;
    draft.clear();
    ui.screens.pop();
  });
  row.type = [&draft](std::string_view typed) {
    draft = std::string(clip_to_columns(draft + printable(typed), kMaxChatColumns));
    while (draft.size() > kMaxChatBytes) erase_last_character(draft);
  };
  return {.title = "Chat", .rows = {std::move(row)}, .hints = {{"Enter", "send"}, {"Esc", "back"}}};
}

void ChatScreen::update(Context& ui) {
  if (!a_snake_moves(ui)) return;
  ui.ignore_text_until = ui.now() + kTimeToStopTyping;
  ui.screens.pop();
}

bool may_chat(const Session& session) {
  return session.view().room.chat && (session.seat() || session.is_host());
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
