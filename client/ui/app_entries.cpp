// The screens on which an App asks for a name, a server, a password or a room.
#include <fmt/core.h>

#include "client/ui/app_state.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

using Submit = void (*)(AppState&);

void submit_name(AppState& app) {
  const CheckedName checked = check_name(app.entry, kPlayerNameLimit);
  if (!checked.problem.empty()) return app.tell("The name " + checked.problem);
  app.name = checked.name;
  connect(app);
}

void submit_address(AppState& app) {
  try {
    const Address address = parse_address(app.entry);
    // One server's password and authority are not for another.
    Access access = address == app.server.address ? app.access : Access{};
    access.tls = app.tls_entry;
    recall_tls(app, address, access);
    choose_server(app, address, access);
  } catch (const std::exception& error) {
    return app.tell(error.what());
  }
  app.address_typed = true;
  connect(app);
}

void submit_password(AppState& app) {
  if (app.password_entry.empty()) return;
  app.access.password = app.server.password = std::exchange(app.password_entry, {});
  app.password_typed = true;
  connect(app);
}

void submit_room(AppState& app) {
  const CheckedName checked = check_name(app.entry, kRoomNameLimit);
  if (!checked.problem.empty()) return app.tell("The name " + checked.problem);
  app.room_entry.set_room(checked.name);
  app.room_entry.set_password(app.password_entry);
  join(app, app.room_entry);
}

Row switch_row(std::vector<std::string> cells, std::string detail, const std::function<void(int)>& change,
               const std::function<void()>& submit) {
  return {.kind = Row::Kind::Choice,
          .cells = std::move(cells),
          .detail = std::move(detail),
          .press = [change, submit](Key key) { key == Key::Accept ? submit() : change(sideways(key)); }};
}

Row tls_row(AppState& app) {
  static constexpr std::array<std::optional<bool>, 3> kChoices{std::nullopt, true, false};
  static constexpr std::array kWords{"as before", "on", "off"};
  const auto index =
      static_cast<std::size_t>(std::find(kChoices.begin(), kChoices.end(), app.tls_entry) - kChoices.begin());
  return switch_row(
      {"TLS", kWords[index]}, "As before is on if you last used TLS with that server.",
      [&app, index](int step) { app.tls_entry = kChoices[cycled(index, step, kChoices.size())]; },
      [&app] { submit_address(app); });
}

Menu asking(const AppState& app, std::string title, std::vector<Row> rows) {
  Menu menu{.title = std::move(title), .rows = std::move(rows), .hints = {{"Enter", "go on"}}};
  if (menu.rows.size() > 1) menu.hints.push_back({"Arrows", "choose"});
  menu.hints.push_back({"Esc", app.pages.size() > 1 ? "back" : "quit"});
  return menu;
}

std::function<void()> bound(AppState& app, Submit submit) {
  return [&app, submit] { submit(app); };
}

}  // namespace

Menu name_menu(AppState& app) {
  return asking(app, "What is your name?",
                {text_row("Name", app.entry, "It stays yours on each server where you use it first.",
                          bound(app, submit_name))});
}

Menu address_menu(AppState& app) {
  return asking(
      app, "Which server?",
      {text_row("Address", app.entry, "HOST:PORT, such as 192.168.1.20:7777", bound(app, submit_address)),
       tls_row(app)});
}

Menu password_menu(AppState& app) {
  const std::string detail = fmt::format("For {}{}", to_string(app.server.address),
                                         app.server.trust ? ", over TLS." : ". It travels unencrypted.");
  return asking(app, "This server takes a password",
                {password_row("Password", app.password_entry, detail, bound(app, submit_password))});
}

Menu room_entry_menu(AppState& app) {
  const auto submit = bound(app, submit_room);
  const auto flip = [&app](int step) { app.room_entry.set_watch(app.room_entry.watch() != (step != 0)); };
  return asking(app, "Which room?",
                {text_row("Room", app.entry, "If no room has that name, this makes one.", submit),
                 password_row("Password", app.password_entry, "Only a private room has one.", submit),
                 switch_row({"Join to", app.room_entry.watch() ? "watch" : "play"}, "", flip, submit)});
}

void ask_for_room(AppState& app, const pb::Join& wanted) {
  constexpr std::size_t kPasswordRow = 1;
  app.room_entry = wanted;
  app.entry = cell_text(wanted.room());
  app.password_entry.clear();
  if (app.screen() != Screen::RoomEntry) app.open(Screen::RoomEntry);
  if (!wanted.room().empty()) app.pages.back().row = kPasswordRow;
}

}  // namespace snakepit::client
