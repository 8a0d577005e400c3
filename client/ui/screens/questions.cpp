#include "client/ui/screens/questions.hpp"

#include "client/ui/screen_stack.hpp"

namespace snakepit::client {

Menu QuestionScreen::menu(Context& ui) const {
  Menu menu = submenu(title);
  menu.text = text;
  for (const Answer& answer : answers) {
    menu.rows.push_back(action_row({answer.label}, answer.detail, [&ui, act = answer.act] {
      ui.screens.pop();
      if (act) act();
    }));
  }
  if (offers_csv && ui.screens.find<GameScreen>()->results() && !ui.options.results_folder.empty()) {
    menu.rows.insert(menu.rows.end() - 1, action_row({"Save the results as CSV"}, "For a spreadsheet.",
                                                     [&ui] { save_results(ui); }));
  }
  return menu;
}

void offer_to_make_room(Context& ui, pb::Join request) {
  request.clear_existing_only();
  ui.notice = {};
  ui.screens.push(QuestionScreen{
      "There is no such room",
      "No room has the name or code \"" + cell_text(request.room()) + "\". Make one of that name?",
      {{"Go back", "Check it with whoever invited you."},
       {"Make it", "You will be its host.", [&ui, request] { ui.link.join(request); }}}});
}

void offer_to_take_over(Context& ui, const pb::Join& request) {
  pb::Join taking = request;
  taking.set_take_over(true);
  pb::Join watching = request;
  watching.set_watch(true);
  ui.notice = {};
  ui.screens.push(QuestionScreen{
      "You have a seat there already",
      "You are playing in that room in another window, or on another device.",
      {{"Play here", "Your snake and your points move here.", [&ui, taking] { ui.link.join(taking); }},
       {"Only watch", "The seat stays where it is.", [&ui, watching] { ui.link.join(watching); }},
       {"Go back"}}});
}

void ask_before_discarding_cup(Context& ui, const std::string& label, const std::function<void()>& act) {
  if (!ui.screens.find<GameScreen>()->would_lose_cup(ui)) return act();
  const auto agree = [&ui, act] {
    ui.screens.find<GameScreen>()->agree_to_lose_cup();
    act();
  };
  ui.notice = {};
  ui.screens.push(QuestionScreen{"Discard the cup's results?",
                                 "Everyone's cup points will be lost.",
                                 {{"Keep them"}, {label, "This cannot be undone.", agree}},
                                 true});
}

void ask_to_end_match(Context& ui) {
  const auto end = [&ui] {
    pb::ClientMessage request;
    request.mutable_end_match();
    if (ui.link.send(request, ServerLink::kHeavy)) ui.screens.pop_to<GameScreen>();
  };
  ui.screens.push(QuestionScreen{"End the match now?",
                                 "The scores count as they stand.",
                                 {{"Go back"}, {"End the match", "For everyone in the room.", end}}});
}

void ask_to_close_room(Context& ui, std::function<void()> keep) {
  const auto close = [&ui] {
    pb::ClientMessage request;
    request.mutable_close_room();
    ui.link.send(request);
  };
  ui.notice = {};
  ui.screens.push(QuestionScreen{
      "Close " + cell_text(ui.session().room_request().room()) + "?",
      "Everyone is put out, and the room is deleted with its results. Scores and replays stay.",
      {{"Keep the room", "", std::move(keep)}, {"Close it", "This cannot be undone.", close}},
      true});
}

}  // namespace snakepit::client
