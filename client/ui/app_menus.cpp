// An App's menus: what each row says, and what it does.
#include <fmt/core.h>

#include "client/ui/app_state.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

using Action = std::function<void()>;

Row action_row(std::vector<std::string> cells, std::string detail, const Action& act) {
  const std::string id = cells.front();
  return {.cells = std::move(cells), .detail = std::move(detail), .id = id, .press = [act](Key key) {
            if (key == Key::Accept) act();
          }};
}

void join_room(AppState& app, const std::string& room, bool watch, bool locked) {
  pb::Join request;
  request.set_room(room);
  request.set_watch(watch);
  locked ? ask_for_room(app, request) : join(app, request);
}

// The server's modes, with duel's royale setting as one more.
std::vector<pb::RoomSettings> quick_matches(const pb::Welcome& server) {
  std::vector<pb::RoomSettings> matches;
  for (const pb::ModeInfo& mode : server.modes()) {
    matches.emplace_back().set_mode(mode.name());
    if (mode.name() != "duel") continue;
    matches.emplace_back().set_mode(mode.name());
    matches.back().set_royale(true);
  }
  if (matches.empty()) matches.emplace_back();
  return matches;
}

std::string mode_cell(const std::string& mode, bool royale) { return royale ? "royale" : cell_text(mode); }

Row quick_match_row(AppState& app, const std::vector<pb::RoomSettings>& matches) {
  const pb::RoomSettings& settings = matches[app.quick_mode % matches.size()];
  return {.kind = Row::Kind::Choice,
          .cells = {"Quick match", mode_cell(settings.mode(), settings.royale())},
          .detail = settings.royale() ? "A duel in which hazards close in from the sides."
                                      : mode_summary(app.session->welcome(), settings.mode()),
          .press = [&app, settings, count = matches.size()](Key key) {
            app.quick_mode = cycled(app.quick_mode, sideways(key), count);
            if (key != Key::Accept && key != Key::Watch) return;
            pb::Join request;
            *request.mutable_settings() = settings;
            request.set_watch(key == Key::Watch);
            join(app, request);
          }};
}

std::string activity_word(const pb::RoomSummary& room) {
  if (room.yours())
    return room.activity() == pb::ACTIVITY_SUSPENDED ? "your suspended game" : "your seat is kept";
  if (room.standing() && room.players() == 0) return "empty";
  switch (room.activity()) {
    case pb::ACTIVITY_WAITING: return "waiting to start";
    case pb::ACTIVITY_PAUSED: return "paused";
    case pb::ACTIVITY_SUSPENDED: return "suspended";
    default: return room.players() >= room.seats() ? "full" : "playing";
  }
}

std::string room_detail(const pb::RoomSummary& room) {
  if (room.yours()) return "Enter plays on from where you stopped.";
  return fmt::format("Enter joins, v watches.{}{}", room.standing() ? " The server keeps it open." : "",
                     room.locked() ? " It takes a password." : "");
}

void add_rooms(AppState& app, std::vector<Row>& rows) {
  if (!app.rooms) return;
  if (app.rooms->rooms().empty()) return rows.push_back(note_row("No rooms yet: a quick match makes one."));
  rows.push_back({Row::Kind::Heading, {"Room", "Mode", "Players", "State"}});
  for (const pb::RoomSummary& room : app.rooms->rooms()) {
    const std::string bots = room.house_bots() > 0 ? fmt::format(" +{} bots", room.house_bots()) : "";
    rows.push_back({.kind = Row::Kind::Record,
                    .cells = {cell_text(room.name()), mode_cell(room.mode(), room.royale()),
                              fmt::format("{}/{}{}", room.players(), room.seats(), bots),
                              activity_word(room) + (room.locked() ? ", locked" : "") +
                                  (room.standing() ? ", standing" : "")},
                    .detail = room_detail(room),
                    .yours = room.yours(),
                    .id = "room " + room.name(),
                    .press = [&app, name = room.name(), locked = room.locked() && !room.yours()](Key key) {
                      if (key == Key::Accept || key == Key::Watch)
                        join_room(app, name, key == Key::Watch, locked);
                    }});
  }
}

Row leaderboard_link(AppState& app, const std::string& mode) {
  return action_row({"Leaderboards"}, "The best scores of people and of bots.", [&app, mode] {
    const auto& modes = app.session->welcome().modes();
    const auto found =
        std::find_if(modes.begin(), modes.end(), [&](const auto& m) { return m.name() == mode; });
    app.board_index = found == modes.end() ? 0 : static_cast<std::size_t>(found - modes.begin());
    app.board.reset();
    app.list_due = true;
    app.open(Screen::Leaderboard);
  });
}

Row help_link(AppState& app) {
  return action_row({"How to play"}, "The keys, and what is on the board.",
                    [&app] { app.open(Screen::Help); });
}

Row quit_link(AppState& app) {
  return action_row({"Quit"}, "", [&app] { app.exit = Exit{}; });
}

Row entry_link(AppState& app, std::string label, const std::string& value, std::string detail,
               Screen screen) {
  return action_row({std::move(label), value}, std::move(detail), [&app, value, screen] {
    app.entry = value;
    app.notice.clear();
    app.open(screen);
  });
}

Menu title_menu(AppState& app) {
  const std::vector<pb::RoomSettings> matches = quick_matches(app.session->welcome());
  const pb::RoomSettings& chosen = matches[app.quick_mode % matches.size()];
  Menu menu{.title = "Snakepit",
            .rows = {quick_match_row(app, matches),
                     action_row({"Make a room"}, "Your own rules, for friends to join.",
                                [&app, chosen] {
                                  app.form = RoomForm(app.session->welcome(), chosen, app.name + "'s room");
                                  app.open(Screen::RoomForm);
                                }),
                     action_row({"Join by name"}, "For a private room, which is not listed.",
                                [&app] {
                                  app.notice.clear();
                                  ask_for_room(app, {});
                                }),
                     leaderboard_link(app, chosen.mode()),
                     action_row({"Replays"}, "Save and watch recent rounds and high scores.",
                                [&app] {
                                  app.replays.reset();
                                  app.list_due = true;
                                  app.open(Screen::Replays);
                                }),
                     entry_link(app, "Name", app.name, "Play under another name.", Screen::NameEntry),
                     entry_link(app, "Server", to_string(app.server.address),
                                app.server.trust ? "Go to another server. This one is reached over TLS."
                                                 : "Go to another server.",
                                Screen::AddressEntry),
                     help_link(app), quit_link(app)},
            .hints = {{"Enter", "go"}, {"Arrows", "choose"}, {"v", "watch"}, {"?", "help"}, {"q", "quit"}}};
  add_rooms(app, menu.rows);
  return menu;
}

bool room_is_listed(const AppState& app, std::string_view name) {
  return app.rooms && std::any_of(app.rooms->rooms().begin(), app.rooms->rooms().end(),
                                  [&](const auto& room) { return name_key(room.name()) == name_key(name); });
}

void submit_form(AppState& app) {
  try {
    const pb::Join wanted = app.form.request();
    if (app.form.makes_room()) {
      // Joining it would ignore the form without a word.
      if (room_is_listed(app, wanted.room()))
        return app.tell("A room has that name already. Choose another.");
      return join(app, wanted);
    }
    pb::ClientMessage message;
    *message.mutable_configure()->mutable_settings() = app.sent_settings = wanted.settings();
    app.configuring = request(app, message, Allowance::kListCost);
    if (app.configuring) app.go(Screen::Game);
  } catch (const std::invalid_argument& error) {
    app.tell(error.what());
  }
}

Menu form_menu(AppState& app) {
  const bool makes = app.form.makes_room();
  return {
      .title = makes ? "Make a room" : "Change the game",
      .rows = app.form.rows([&app] { submit_form(app); }),
      .hints = {
          {"Enter", makes ? "make it" : "start it"}, {"Arrows", "choose"}, {"0-9", "type"}, {"Esc", "back"}}};
}

void add_host_rows(AppState& app, std::vector<Row>& rows) {
  rows.push_back(
      action_row({"Change the game"}, "Another mode or other settings; all keep their seats.", [&app] {
        pb::RoomSettings settings = app.room_settings;
        if (settings.map() == app.sent_settings.map()) settings.set_map_text(app.sent_settings.map_text());
        app.form = RoomForm(app.session->welcome(), settings, std::nullopt);
        app.open(Screen::RoomForm);
      }));
  for (const MemberView& member : app.session->view().room.members) {
    if (member.seat == app.session->seat()) continue;
    rows.push_back(action_row({"Kick " + member.name}, "They cannot come back to this room.",
                              [&app, seat = member.seat] {
                                pb::ClientMessage message;
                                message.mutable_kick()->set_seat(seat);
                                request(app, message);
                                app.go(Screen::Game);
                              }));
  }
}

Menu room_menu(AppState& app) {
  const Session& session = *app.session;
  const RoomView& room = session.view().room;
  const auto in_game = [&app](Key key) {
    return [&app, key] {
      app.go(Screen::Game);
      press_in_game(app, key);
    };
  };
  Menu menu{.title = title_of(room),
            .rows = {action_row({"Back to the game"}, "", [&app] { app.go(Screen::Game); })},
            .hints = {{"Enter", "go"}, {"Arrows", "choose"}, {"Esc", "back"}, {"q", "quit"}}};
  if (session.is_host() && room.activity == Activity::Waiting) {
    menu.rows.push_back(
        action_row({"Start now"}, "Without waiting for all to be ready.", in_game(Key::Start)));
  } else if (session.is_host() && !app.paused_for_menu) {
    menu.rows.push_back(action_row({room.activity == Activity::Paused ? "Play on" : "Pause"},
                                   "For everyone in the room.", in_game(Key::Pause)));
  }
  menu.rows.push_back(action_row({"Leave the room"}, "Back to the title screen.", [&app] { leave(app); }));
  menu.rows.push_back(leaderboard_link(app, room.mode));
  menu.rows.push_back(help_link(app));
  if (session.is_host()) add_host_rows(app, menu.rows);
  menu.rows.push_back(quit_link(app));
  return menu;
}

Menu unselected_menu(AppState& app) {
  switch (app.screen()) {
    case Screen::Connecting:
      return {.title = "Snakepit",
              .rows = {note_row(app.online()
                                    ? "Joining..."
                                    : fmt::format("Connecting to {}...", to_string(app.server.address)))},
              .hints = {{"q", "quit"}}};
    case Screen::Title: return title_menu(app);
    case Screen::NameEntry: return name_menu(app);
    case Screen::AddressEntry: return address_menu(app);
    case Screen::PasswordEntry: return password_menu(app);
    case Screen::RoomEntry: return room_entry_menu(app);
    case Screen::RoomForm: return form_menu(app);
    case Screen::RoomMenu: return room_menu(app);
    case Screen::Leaderboard: return leaderboard_menu(app);
    case Screen::Replays: return replays_menu(app);
    case Screen::Help: return {.title = "How to play", .hints = {{"Esc", "back"}, {"q", "quit"}}};
    case Screen::Game:
    case Screen::Replay: break;
  }
  return {};
}

}  // namespace

Menu menu_of(AppState& app) {
  Menu menu = unselected_menu(app);
  const AppState::Page& page = app.pages.back();
  for (std::size_t row = 0; row < menu.rows.size(); ++row) {
    if (!menu.rows[row].selectable()) continue;
    if (row <= page.row || !menu.rows[menu.selected].selectable()) menu.selected = row;
  }
  const auto same =
      std::find_if(menu.rows.begin(), menu.rows.end(), [&](const Row& row) { return row.id == page.row_id; });
  if (!page.row_id.empty() && same != menu.rows.end()) {
    menu.selected = static_cast<std::size_t>(same - menu.rows.begin());
  }
  return menu;
}

}  // namespace snakepit::client
