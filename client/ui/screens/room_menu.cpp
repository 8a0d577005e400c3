#include "client/ui/screens/room_menu.hpp"

#include "client/ui/screen_stack.hpp"
#include "client/ui/screens/keep_map.hpp"

namespace snakepit::client {
namespace {

// Time for the server to process the Leave, so that the list shows a suspended game.
constexpr Duration kRoomListDelayAfterLeave = Millis(100);

std::function<void()> press_in_game(Context& ui, Key key) {
  return [&ui, key] { ui.screens.pop_to<GameScreen>().press(ui, key); };
}

Row second_player_row(Context& ui) {
  const bool present = ui.link.second_player() != nullptr;
  return action_row({present ? "Remove the second player" : "Add a second player"},
                    "One steers with WASD and one with the arrows, or each with a gamepad.", [&ui, present] {
                      if (!present) return void(ui.screens.push(GuestScreen{}));
                      ui.link.drop_second_player();
                      ui.screens.pop();
                    });
}

void add_last_game_rows(Context& ui, std::vector<Row>& rows) {
  if (ui.link.welcome().stores())
    rows.push_back(
        action_row({"Watch it again"}, "The replay of your last game.", press_in_game(ui, Key::Watch)));
  rows.push_back(action_row({"Share"}, "Your score and a link.", press_in_game(ui, Key::Save)));
}

void add_player_rows(Context& ui, const GameScreen& game, std::vector<Row>& rows) {
  rows.push_back(action_row({"Players"},
                            ui.session().may(pb::ACTION_MODERATE) ? "Mute, rename, move or kick someone."
                                                                  : "Who is here, and whose chat you see.",
                            [&ui] { PlayersScreen::open(ui); }));
  if (LookScreen::offered(ui))
    rows.push_back(action_row({"Colour and pattern"}, "How your snake looks, and its team.",
                              [&ui] { ui.screens.push(LookScreen{}); }));
  if (ui.session().may(pb::ACTION_CHAT))
    rows.push_back(
        action_row({"Chat"}, "Keys 1 to 4 send emotes, also in play.", press_in_game(ui, Key::Chat)));
  if (game.results())
    rows.push_back(action_row({"Results"}, "Of the last match.", press_in_game(ui, Key::Results)));
  if (ui.link.welcome().stores()) rows.push_back(replays_row(ui, ui.session().room_request().room()));
  if (game.on_map() && !ui.options.map_folder.empty()) rows.push_back(keep_map_row(ui));
  if (ui.options.offers_second_player && ui.session().seat() && !ui.session().view().room.daily)
    rows.push_back(second_player_row(ui));
  if (!ui.link.name().empty()) rows.push_back(account_row(ui));
}

void add_host_rows(Context& ui, const GameScreen& game, std::vector<Row>& rows) {
  const Session& session = ui.session();
  if (session.may(pb::ACTION_END_MATCH))
    rows.push_back(
        action_row({"End the match"}, "The scores count as they stand.", [&ui] { ask_to_end_match(ui); }));
  if (session.may(pb::ACTION_CONFIGURE))
    rows.push_back(action_row({"Change the game"}, "Another mode, teams or a cup; all keep their seats.",
                              [&ui, &game] { ui.screens.push(RoomFormScreen{game.settings_form(ui)}); }));
  if (session.may(pb::ACTION_MODERATE))
    rows.push_back(action_row({"Host controls"}, "Lock, password, chat, and undoing a kick.",
                              [&ui] { ui.screens.push(HostControlsScreen{}); }));
  if (session.may(pb::ACTION_CLOSE))
    rows.push_back(action_row({"Close the room"}, "Puts everyone out, and deletes it.",
                              [&ui] { ask_to_close_room(ui); }));
}

}  // namespace

Menu RoomMenuScreen::menu(Context& ui) {
  const Session& session = ui.session();
  const RoomView& room = session.view().room;
  const GameScreen& game = *ui.screens.find<GameScreen>();
  Menu menu{
      .title = title_of(room),
      .rows = {action_row({"Back to the game"}, "", [&ui] { ui.screens.pop(); })},
      .hints = {{"Enter", "go"}, {"Arrows", "choose"}, {"Esc", "back"}, ui.keys.hint(Key::Quit, "quit")}};
  const bool paused = room.activity == Activity::Paused;
  if (session.may(pb::ACTION_START)) {
    menu.rows.push_back(
        action_row({"Start now"}, "Without waiting for all to be ready.", press_in_game(ui, Key::Start)));
  } else if (session.may(paused ? pb::ACTION_RESUME : pb::ACTION_PAUSE) && !game.paused_while_hidden()) {
    menu.rows.push_back(action_row({paused ? "Play on" : "Pause"}, "For everyone in the room.",
                                   press_in_game(ui, Key::Pause)));
  }
  if (game.has_last_game()) add_last_game_rows(ui, menu.rows);
  menu.rows.push_back(action_row({"Leave the room"}, "Back to the title screen.", [&ui] { leave_room(ui); }));
  menu.rows.push_back(leaderboard_row(ui, game.leaderboard()));
  if (!room.daily || is_chosen_name(room.name, room.mode))
    menu.rows.push_back(action_row({"Invite friends"}, "The room's code, link and QR code.",
                                   [&ui] { ui.screens.push(InviteScreen{}); }));
  add_player_rows(ui, game, menu.rows);
  add_host_rows(ui, game, menu.rows);
  menu.rows.push_back(help_row(ui));
  menu.rows.push_back(quit_row(ui));
  return menu;
}

void leave_room(Context& ui) {
  ui.link.leave();
  TitleScreen::show(ui, kRoomListDelayAfterLeave);
}

Menu submenu(std::string title) {
  return {.title = std::move(title), .hints = {{"Enter", "go"}, {"Arrows", "choose"}, {"Esc", "back"}}};
}

}  // namespace snakepit::client
