#include "client/ui/screens/connect.hpp"

#include <fmt/format.h>

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

void start_own_server(Context& ui, bool hosting) {
  try {
    ui.link.start_local_server(hosting);
  } catch (const std::runtime_error& error) {
    ui.screens.reset(NoServerScreen{});
    return ui.notify(fmt::format("Cannot {}: {}", hosting ? "host" : "play alone", error.what()),
                     Seconds(30));
  }
  connect(ui);
}

std::vector<Row> own_server_rows(Context& ui) {
  if (!ui.options.start_server) return {};
  return {action_row({"Play alone"}, "Against bots, on this machine. Your games and scores are kept.",
                     [&ui] { start_own_server(ui, false); }),
          action_row({"Host a game"}, "Friends on your network join by a link or a QR code, until you quit.",
                     [&ui] { start_own_server(ui, true); })};
}

}  // namespace

void connect(Context& ui) {
  ui.notice = {};
  ui.screens.reset(ConnectingScreen{});
  ui.link.connect();
}

Menu ConnectingScreen::menu(Context& ui) {
  const std::string text = ui.link.online()
                               ? "Joining..."
                               : fmt::format("Connecting to {}...", to_string(ui.link.server().address));
  return {.title = "Snakepit", .rows = {note_row(text)}, .hints = {ui.keys.hint(Key::Quit, "quit")}};
}

Menu NoServerScreen::menu(Context& ui) const {
  Menu menu{.title = "Snakepit",
            .rows = own_server_rows(ui),
            .hints = {{"Enter", "go"}, {"Arrows", "choose"}, ui.keys.hint(Key::Quit, "quit")}};
  menu.rows.push_back(action_row({"Join a server"}, problem, [&ui] {
    ui.notice = {};
    ui.screens.push(AddressScreen(ui.link.server()));
  }));
  menu.rows.push_back(quit_row(ui));
  return menu;
}

Menu NameScreen::menu(Context& ui) {
  const auto submit = [this, &ui] {
    const CheckedName checked = check_name(name, kPlayerNameLimit);
    if (!checked.problem.empty()) return ui.notify("The name " + checked.problem);
    ui.link.choose_name(checked.name);
    connect(ui);
  };
  const auto redeem = [this, &ui] {
    ui.link.enter_code(code);
    connect(ui);
  };
  return entry_menu(ui, "What is your name?",
                    {text_row("Name", name, "It stays yours on each server where you use it first.", submit),
                     code_row(ui, code, redeem)});
}

// Only the user turns TLS off: after a server with TLS, the field starts as "on".
AddressScreen::AddressScreen(const Destination& server)
    : address(to_string(server)), tls(server.trust ? std::optional(true) : std::nullopt) {}

Menu AddressScreen::menu(Context& ui) {
  const auto submit = [this, &ui] {
    try {
      ui.link.enter_address(address, tls);
    } catch (const std::exception& error) {
      return ui.notify(error.what());
    }
    connect(ui);
  };
  static constexpr std::array<std::optional<bool>, 3> kChoices{std::nullopt, true, false};
  static constexpr std::array kWords{"as before", "on", "off"};
  const auto index =
      static_cast<std::size_t>(std::find(kChoices.begin(), kChoices.end(), tls) - kChoices.begin());
  const auto change = [this, index](int step) { tls = kChoices[cycled(index, step, kChoices.size())]; };
  Menu menu =
      entry_menu(ui, "Which server?",
                 {text_row("Address", address, "A link, or HOST:PORT such as 192.168.1.20:7777", submit),
                  choice_row({"TLS", kWords[index]}, "As before is on if you last used TLS with that server.",
                             change, submit)});
  if (ui.screens.find<NoServerScreen>() == nullptr) {
    for (Row& row : own_server_rows(ui)) menu.rows.push_back(std::move(row));
  }
  return menu;
}

Menu PasswordScreen::menu(Context& ui) {
  const auto submit = [this, &ui] {
    if (password.empty()) return;
    ui.link.enter_password(password);
    connect(ui);
  };
  const Destination& server = ui.link.server();
  const std::string detail = fmt::format("For {}{}", to_string(server.address),
                                         server.trust ? ", over TLS." : ". It travels unencrypted.");
  return entry_menu(ui, "This server takes a password", {password_row("Password", password, detail, submit)});
}

Menu entry_menu(Context& ui, std::string title, std::vector<Row> rows) {
  Menu menu{.title = std::move(title), .rows = std::move(rows), .hints = {{"Enter", "go on"}}};
  if (menu.rows.size() > 1) menu.hints.push_back({"Arrows", "choose"});
  menu.hints.push_back({"Esc", ui.screens.pages().size() > 1 ? "back" : "quit"});
  return menu;
}

}  // namespace snakepit::client
