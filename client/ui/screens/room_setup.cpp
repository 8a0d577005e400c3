#include "client/ui/screens/room_setup.hpp"

#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

void submit_form(Context& ui, const RoomForm& form) {
  try {
    const pb::Join request = form.request();
    if (!form.makes_room()) {
      return ask_before_discarding_cup(ui, "Change the game", [&ui, form, request] {
        ui.screens.find<GameScreen>()->configure(ui, form, request.settings());
      });
    }
    // Joining the existing room would silently ignore the form.
    if (ui.screens.find<TitleScreen>()->lists_room(request.room()))
      return ui.notify("A room has that name already. Choose another.");
    ui.link.join(request);
  } catch (const std::invalid_argument& error) {
    ui.notify(error.what());
  }
}

}  // namespace

void RoomEntryScreen::ask_password(Context& ui, pb::Join request) {
  const std::size_t row = request.room().empty() ? 0 : 1;
  request.set_room(cell_text(request.room()));
  request.clear_password();
  if (ui.screens.top_id() == kId) ui.screens.pop();
  ui.screens.push(RoomEntryScreen{std::move(request)}, row);
}

Menu RoomEntryScreen::menu(Context& ui) {
  const auto submit = [this, &ui] {
    const CheckedName checked = check_name(request.room(), kRoomNameLimit);
    if (!checked.problem.empty()) return ui.notify("The name " + checked.problem);
    request.set_room(checked.name);
    request.set_existing_only(true);
    try_as_code(request);
    ui.link.join(request);
  };
  const auto flip = [this](int step) { request.set_watch(request.watch() != (step != 0)); };
  return entry_menu(
      ui, "Which room?",
      {text_row("Room", *request.mutable_room(), "Its name, or a code such as K7MQ-4XPA.", submit),
       password_row("Password", *request.mutable_password(),
                    "Only a private room has one. Its code needs none.", submit),
       choice_row({"Join to", request.watch() ? "watch" : "play"}, "", flip, submit)});
}

Menu RoomFormScreen::menu(Context& ui) {
  const bool makes = form.makes_room();
  return {
      .title = makes ? "Make a room" : "Change the game",
      .rows = form.rows([this, &ui] { submit_form(ui, form); }),
      .hints = {
          {"Enter", makes ? "make it" : "start it"}, {"Arrows", "choose"}, {"0-9", "type"}, {"Esc", "back"}}};
}

}  // namespace snakepit::client
