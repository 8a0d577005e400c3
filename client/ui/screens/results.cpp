#include "client/ui/screens/results.hpp"

#include <ctime>

#include "client/replay/saved_file.hpp"
#include "client/ui/results_table.hpp"
#include "client/ui/screen_stack.hpp"
#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kTimeToNoticeResults = Millis(600);

const pb::Results& last_results(Context& ui) { return *ui.screens.find<GameScreen>()->results(); }

}  // namespace

void save_results(Context& ui) {
  const pb::Results& results = last_results(ui);
  const std::string name = file_name_part(local_time_text(std::time(nullptr), "%Y%m%d %H%M%S")) +
                           file_name_part(ui.session().view().room.name) + file_name_part(results.mode()) +
                           "results.csv";
  try {
    ui.notify("Saved as " +
              printable(save_file(ui.options.results_folder, name, results_csv(results)).string()));
  } catch (const std::runtime_error& error) {
    ui.notify(error.what());
  }
}

bool next_match_has_begun(const Context& ui) {
  const View& view = ui.session().view();
  const std::vector<Session*> players = ui.link.players();
  return view.room.activity != Activity::Waiting && view.progress.phase != Phase::MatchOver &&
         std::any_of(players.begin(), players.end(), [](const Session* player) {
           return player->seat() && on_board(player->snake()->state);
         });
}

void ResultsScreen::open(Context& ui, bool unasked) {
  ui.screens.push(ResultsScreen{ui.now() + (unasked ? kTimeToNoticeResults : Duration{})});
}

Menu ResultsScreen::menu(Context& ui) {
  std::vector<std::string> own;
  for (const Session* player : ui.link.players()) {
    if (const MemberView* member = own_member(*player)) own.push_back(member->name);
  }
  Menu menu = results_menu(last_results(ui), own);
  const bool begun = next_match_has_begun(ui);
  for (Row& row : menu.rows) row.detail = begun ? "The next match has begun: steer to play." : "";
  menu.hints = {{"Enter", "close"}, {begun ? "Tab" : "Up/Down", "scroll"}};
  if (!ui.options.results_folder.empty()) menu.hints.push_back(ui.keys.hint(Key::Save, "save as CSV"));
  if (ui.session().may(pb::ACTION_CHAT)) menu.hints.push_back(ui.keys.hint(Key::Chat, "chat"));
  return menu;
}

bool ResultsScreen::intercept(Context& ui, Key key) const {
  if (key == Key::Save) {
    if (!ui.options.results_folder.empty()) save_results(ui);
  } else if (key == Key::Accept || key == Key::Results) {
    if (ui.now() < takes_accept_at) return true;
    ui.notice = {};
    ui.screens.pop();
  } else if (key == Key::Quit || (steers(key) && next_match_has_begun(ui))) {
    ui.notice = {};
    ui.screens.pop_to<GameScreen>();
    return false;  // The game gets the key, with its tick.
  } else if (key == Key::Chat || (key >= Key::Hello && key <= Key::GoodGame)) {
    ui.screens.find<GameScreen>()->press(ui, key);
  } else {
    return false;
  }
  return true;
}

}  // namespace snakepit::client
