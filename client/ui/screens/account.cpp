#include "client/ui/screens/account.hpp"

#include <fmt/format.h>

#include "client/ui/screen_stack.hpp"
#include "common/base/short_code.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {

Menu AccountScreen::menu(Context& ui) {
  Menu menu = submenu("Your name");
  const auto rename = [this, &ui] {
    const CheckedName checked = check_name(name_, kPlayerNameLimit);
    if (!checked.problem.empty()) return ui.notify("The name " + checked.problem);
    if (checked.name == ui.link.name()) return ui.screens.pop();
    pb::ClientMessage request;
    request.mutable_account()->set_rename(checked.name);
    ui.link.send(request, ServerLink::kHeavy);
  };
  menu.rows.push_back(
      text_row("Name", name_, "Enter renames you. Your scores and rooms stay yours.", rename));
  menu.rows.push_back(action_row({"Use on another device"}, "Shows a code to enter there.", [&ui] {
    pb::ClientMessage request;
    request.mutable_account()->set_new_code(true);
    ui.link.send(request, ServerLink::kHeavy);
  }));
  if (!ui.session().in_room()) {
    menu.rows.push_back(code_row(ui, typed_code_, [this, &ui] {
      if (ui.link.allow(ServerLink::kHeavy)) redeem_code(ui, typed_code_);
    }));
    menu.rows.push_back(
        action_row({"Play as someone else"}, "Another player, with scores of their own.", [&ui] {
          ui.notice = {};
          ui.screens.push(NameScreen{});
        }));
  }
  if (!shown_code_.empty() && ui.now() < shown_code_expires_) {
    menu.text = fmt::format(
        "On the other device, open this server and enter this code. It works once, for {}. "
        "Whoever enters it plays as you.",
        minutes_and_seconds(shown_code_expires_ - ui.now()));
    menu.code = shown_code_;
  }
  return menu;
}

void AccountScreen::receive(Context& ui, const pb::ServerMessage& message) {
  if (!message.has_code()) return;
  shown_code_ = cell_text(message.code().text());
  shown_code_expires_ = ui.now() + Seconds(message.code().seconds());
}

Menu GuestScreen::menu(Context& ui) {
  const auto submit = [this, &ui] {
    const CheckedName checked = check_name(name, kPlayerNameLimit);
    if (!checked.problem.empty() && !trim_spaces(name).empty())
      return ui.notify("The name " + checked.problem);
    ui.link.add_second_player(checked.name);
    ui.notify("Player 1 steers with WASD, and player 2 with the arrows.", Seconds(4));
    ui.screens.pop_to<GameScreen>();
  };
  return entry_menu(
      ui, "Who is the second player?",
      {text_row("Name", name, "It may be empty. They play as a guest, so their own name stays free.",
                submit)});
}

Row account_row(Context& ui) {
  return action_row({"Name", ui.link.name()}, "Rename yourself, or move to another device.", [&ui] {
    ui.notice = {};
    if (ui.link.name().empty()) return void(ui.screens.push(NameScreen{}));
    ui.screens.push(AccountScreen(ui.link.name()));
  });
}

Row code_row(Context& ui, std::string& code, const std::function<void()>& submit) {
  return text_row("Enter a code", code,
                  "From a device where you play already, or from the server's operator.",
                  [&ui, &code, submit] {
                    if (parse_short_code(code)) return submit();
                    ui.notify("That is not a code. A code has 8 letters and digits, such as K7MQ-4XPA.");
                  });
}

void redeem_code(Context& ui, const std::string& code) {
  pb::ClientMessage request;
  request.mutable_account()->set_redeem(code);
  ui.session().send(request);
}

}  // namespace snakepit::client
