// Plays a replay.
#pragma once

#include "client/replay/replay_player.hpp"
#include "client/ui/scene_builder.hpp"
#include "client/ui/screens/context.hpp"

namespace snakepit::client {

class ReplayScreen {
 public:
  static constexpr Screen kId = Screen::Replay;

  static void open(Context& ui, ReplayPlayer player);

  void press(Context& ui, Key key);
  void update(Context& ui);
  Scene scene(const Context& ui) const;
  const ReplayPlayer& player() const { return player_; }

 private:
  ReplayScreen(ReplayPlayer player, Time now) : player_(std::move(player)), updated_at_(now) {}

  ReplayPlayer player_;
  SceneBuilder scene_;
  Time updated_at_;
};

}  // namespace snakepit::client
