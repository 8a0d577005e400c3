// An App's leaderboards and its list of replays.
#include "client/ui/app_state.hpp"

namespace snakepit::client {
namespace {

constexpr const char* kKeepsNothing = "This server keeps no scores or replays.";

void start_download(AppState& app, const pb::ReplayInfo& info) {
  app.download.emplace(info);
  app.chunk_due = true;
}

void turn_board(AppState& app, Key key) {
  if (sideways(key) == 0) return;
  app.board_index = cycled(app.board_index, sideways(key),
                           2 * static_cast<std::size_t>(app.session->welcome().modes_size()));
  app.board.reset();
  app.list_due = true;
  app.pages.back().row = 0;
}

Row standing_row(AppState& app, const pb::Standing& standing, bool yours) {
  pb::ReplayInfo info;
  info.set_id(standing.replay());
  info.set_mode(board_mode(app));
  info.set_player(standing.name());
  const auto or_dash = [](std::uint32_t number) { return number == 0 ? "-" : std::to_string(number); };
  return {
      .kind = Row::Kind::Record,
      .cells = {std::to_string(standing.rank()), cell_text(standing.name()), std::to_string(standing.best()),
                std::to_string(standing.games()), or_dash(standing.wins()), or_dash(standing.rating())},
      .detail = info.id() != 0 ? "Enter plays the replay of this score." : "Its replay is not kept.",
      .yours = yours,
      .press = [&app, info](Key key) {
        if (key == Key::Accept && info.id() != 0) start_download(app, info);
        turn_board(app, key);
      }};
}

}  // namespace

Menu leaderboard_menu(AppState& app) {
  Menu menu{
      .title = "Leaderboards",
      .rows = {{.kind = Row::Kind::Choice,
                .cells = {"Board", cell_text(board_mode(app)) + (board_of_bots(app) ? ", bots" : ", people")},
                .detail = "Each mode has a board of people and, further on, one of bots.",
                .press = [&app](Key key) { turn_board(app, key); }}},
      .hints = {{"Left/Right", "board"}, {"Up/Down", "row"}, {"Enter", "replay"}, {"Esc", "back"}}};
  if (!app.board || app.board->standings().empty()) {
    menu.rows.push_back(note_row(!app.session->welcome().stores() ? kKeepsNothing
                                 : app.board                      ? "No scores yet."
                                                                  : "Asking the server..."));
    return menu;
  }
  menu.rows.push_back({Row::Kind::Heading, {"Rank", "Name", "Best", "Games", "Wins", "Rating"}});
  const std::uint32_t own_rank = app.board->own().rank();
  for (const pb::Standing& standing : app.board->standings()) {
    menu.rows.push_back(standing_row(app, standing, standing.rank() == own_rank));
  }
  if (own_rank > app.board->standings().rbegin()->rank()) {
    menu.rows.push_back(standing_row(app, app.board->own(), true));
  }
  return menu;
}

Menu replays_menu(AppState& app) {
  Menu menu{.title = "Replays",
            .hints = {{"Enter", "save and play"}, {"Up/Down", "choose"}, {"Esc", "back"}}};
  if (!app.replays || app.replays->replays().empty()) {
    menu.rows.push_back(note_row(!app.session->welcome().stores() ? kKeepsNothing
                                 : app.replays ? "None yet. Each round and each high score leaves one."
                                               : "Asking the server..."));
    return menu;
  }
  menu.rows.push_back({Row::Kind::Heading, {"When", "Mode", "Player", "Score", "Room"}});
  for (const pb::ReplayInfo& info : app.replays->replays()) {
    menu.rows.push_back({.kind = Row::Kind::Record,
                         .cells = {local_time_text(info.ended_unix(), "%m-%d %H:%M"), cell_text(info.mode()),
                                   info.player().empty() ? "(no winner)" : cell_text(info.player()),
                                   std::to_string(info.score()), cell_text(info.room())},
                         .detail = info.round() ? "A whole round." : "One life.",
                         .yours = info.player() == app.session->welcome().name(),
                         .press = [&app, info](Key key) {
                           if (key == Key::Accept) start_download(app, info);
                         }});
  }
  return menu;
}

}  // namespace snakepit::client
