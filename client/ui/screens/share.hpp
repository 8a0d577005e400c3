// A line of text about a score, with a link and its QR code.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

class ShareScreen {
 public:
  static constexpr Screen kId = Screen::Invite;

  // Your best run on a leaderboard of the daily course. The link challenges a friend to race its ghost.
  static ShareScreen of_daily(const pb::Leaderboard& board);
  // Your last life or round in the room, which ended no sooner than `ended`. The link leads to its replay.
  static ShareScreen of_last_game(const RoomView& room, int score, Tick ended);

  Menu menu(Context& ui) const;
  void update(Context& ui);
  void receive(Context& ui, const pb::ServerMessage& message);

 private:
  std::string text_;
  std::string path_;           // After the web client's address.
  std::optional<Tick> ended_;  // While the replay is being looked up.
  Fetch<pb::ReplayList> list_;
};

// Asks for your latest replay in the room that you are in.
pb::ClientMessage last_replay_query(const Context& ui);

}  // namespace snakepit::client
