// What an App knows and can do, for its own files: app.cpp and app_*.cpp.
#pragma once

#include "client/replay/replay_download.hpp"
#include "client/replay/replay_player.hpp"
#include "client/session/session.hpp"
#include "client/ui/app.hpp"
#include "client/ui/room_form.hpp"
#include "client/ui/scene_builder.hpp"

namespace snakepit::client {

// Keeps a held or pasted key under the server's flood limit, which would close the connection.
class Allowance {
 public:
  static constexpr int kListCost = 10;

  bool spend(int messages, Time now) {
    const Time due = std::max(due_, now) + messages * kEach;
    if (due - now > kBurst * kEach) return false;
    due_ = due;
    return true;
  }

 private:
  static constexpr Duration kEach = Millis(14);
  static constexpr int kBurst = 120;
  Time due_;
};

struct AppState {
  // A screen and its selected row, by id where rows have one.
  struct Page {
    Screen screen = Screen::Connecting;
    std::size_t row = 0;
    std::string row_id;
  };

  AppOptions options;
  std::function<void(const View&, bool)> on_snapshot;
  std::vector<Page> pages;  // Never empty. Back closes the last.
  std::string notice;
  Time notice_at;
  std::optional<Exit> exit;

  // The link.
  Access access;
  Destination server;
  std::string name;
  std::string secret;
  bool address_typed = false;
  bool password_typed = false;
  std::unique_ptr<Session> session;
  std::shared_ptr<void> connection;
  bool welcomed = false;
  Allowance allowance;
  std::optional<pb::Join> launch_join;  // The command line's, until it is answered.
  bool joining = false;
  pb::Join last_join;

  // What is being typed.
  std::string entry;  // A name, an address or a room.
  std::string password_entry;
  std::optional<bool> tls_entry;
  pb::Join room_entry;

  // The lobby.
  std::size_t quick_mode = 0;
  std::optional<pb::RoomList> rooms;
  Time rooms_due;
  RoomForm form;
  bool configuring = false;     // A refusal of settings reopens the form.
  std::size_t board_index = 0;  // Each mode's board of people, then each mode's board of bots.
  std::optional<pb::Leaderboard> board;
  std::optional<pb::ReplayList> replays;
  bool list_due = false;  // The leaderboard or the replays, whichever is on screen.
  std::optional<ReplayDownload> download;
  bool chunk_due = false;

  // A game.
  pb::RoomSettings room_settings;
  bool room_locked = false;
  pb::RoomSettings sent_settings;  // The server does not send a map's text back.
  SceneBuilder builder;
  bool best_due = false;
  bool paused_for_menu = false;

  // A replay.
  std::optional<ReplayPlayer> replay;
  SceneBuilder replay_story;
  Time replay_at;

  Screen screen() const { return pages.back().screen; }
  Time now() const { return options.now(); }
  bool online() const { return session && session->link() == Link::Online; }
  bool in_room() const { return session && session->in_room(); }
  void open(Screen next) { pages.push_back({next}); }
  void go(Screen next) { pages = {{next}}; }
  void tell(std::string line) {
    notice = std::move(line);
    notice_at = now();
  }
};

// app_link.cpp
// Fills in what `access` leaves open from the last visit there.
void recall_tls(const AppState& app, const Address& address, Access& access);
// Throws with one line if the authority or the profile cannot be read, and then changes nothing.
void choose_server(AppState& app, const Address& address, Access access);
void connect(AppState& app);
void tend_link(AppState& app);
bool request(AppState& app, const pb::ClientMessage& message, int cost = 1);
void join(AppState& app, const pb::Join& join);
void leave(AppState& app);
std::string board_mode(const AppState& app);
bool board_of_bots(const AppState& app);

// app_menus.cpp
Menu menu_of(AppState& app);

// app_entries.cpp
Menu name_menu(AppState& app);
Menu address_menu(AppState& app);
Menu password_menu(AppState& app);
Menu room_entry_menu(AppState& app);
void ask_for_room(AppState& app, const pb::Join& wanted);

// app_scores.cpp
Menu leaderboard_menu(AppState& app);
Menu replays_menu(AppState& app);

// app_play.cpp
void press_in_game(AppState& app, Key key);
void press_in_replay(AppState& app, Key key);
void set_paused(AppState& app, bool paused);
void pause_behind_menus(AppState& app);
void play_replay(AppState& app, const std::filesystem::path& file);
Scene game_scene(const AppState& app);
Scene replay_scene(const AppState& app, const ReplayPlayer& replay);

}  // namespace snakepit::client
