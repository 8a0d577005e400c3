// A live room: the board or the lobby, with its keys.
#pragma once

#include "client/ui/ghost_race.hpp"
#include "client/ui/room_form.hpp"
#include "client/ui/scene_builder.hpp"
#include "client/ui/screens/scores.hpp"

namespace snakepit::client {

class GameScreen {
 public:
  static constexpr Screen kId = Screen::Game;

  explicit GameScreen(pb::RoomSettings requested) : requested_(std::move(requested)) {}

  void press(Context& ui, Key key, Tick not_before = 0);
  // A key of the second player's. False if it is for the first player to handle.
  static bool press_second(Context& ui, Key key, Tick not_before);
  void receive(Context& ui, const pb::ServerMessage& message);
  void refused(const Arrival& error);
  void on_snapshot(Context& ui);
  // Call on each update, also while another screen is on top.
  void follow_server(Context& ui);
  void update(Context& ui) { replay_.update(ui); }
  Scene scene(const Context& ui) const;

  // Pauses a solo game while the board is hidden, so that the snake does not die behind a menu.
  void set_hidden(Context& ui, bool hidden);
  bool paused_while_hidden() const { return paused_while_hidden_; }

  std::string leaderboard() const { return leaderboard_of(room_); }
  // Whether a life or a round of yours has ended here, which can be replayed and shared.
  bool has_last_game() const { return last_game_.has_value(); }
  bool is_private() const { return room_.locked(); }
  bool on_map() const { return room_.on_map(); }
  // Of the last match, if any.
  const std::optional<pb::Results>& results() const { return results_; }
  // True once for each match that ends while you are here.
  bool take_new_results() { return std::exchange(results_are_new_, false); }
  // The chat message that is being written.
  std::string& draft() { return draft_; }
  // False if it cannot be sent now. A line that the server refuses becomes the draft again.
  bool send_draft(Context& ui);
  // Whether a new game would discard cup points without the player having agreed to that.
  bool would_lose_cup(const Context& ui) const { return !agreed_to_lose_cup_ && cup_has_points(ui); }
  void agree_to_lose_cup() { agreed_to_lose_cup_ = true; }

  RoomForm settings_form(const Context& ui) const;
  // Sends the host's new settings, and returns to the board.
  void configure(Context& ui, RoomForm form, const pb::RoomSettings& settings);
  // The form of the last configure(), to reopen if the server refuses it.
  std::optional<RoomForm> take_submitted_form() { return std::exchange(submitted_form_, std::nullopt); }

 private:
  struct LastGame {
    int score = 0;
    Tick ended = 0;
  };

  void share(Context& ui) const;
  void note_last_game(const Session& session);
  void steer(Context& ui, Key key, Tick not_before);
  static void quit(Context& ui);
  bool cup_has_points(const Context& ui) const;

  pb::RoomState room_;
  pb::RoomSettings requested_;  // Has the map's text, which the server does not send back.
  std::optional<RoomForm> submitted_form_;
  SceneBuilder scene_;
  Fetch<pb::Leaderboard> board_;
  GhostRace race_;
  std::optional<View> without_course_;  // Shown while a daily run stands still.
  std::optional<LastGame> last_game_;
  std::optional<Tick> last_played_;  // In the game that has yet to end.
  ReplayFetch replay_;
  ChatLog chat_;
  std::string draft_;
  std::string unconfirmed_line_;
  std::optional<pb::Results> results_;
  bool results_are_new_ = false;
  bool agreed_to_lose_cup_ = false;
  bool has_ticked_ = false;
  int lobby_page_ = 0;
  bool paused_while_hidden_ = false;
};

}  // namespace snakepit::client
