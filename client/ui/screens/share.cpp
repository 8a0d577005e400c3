#include "client/ui/screens/share.hpp"

#include <fmt/format.h>

#include "client/ui/scene_text.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {

ShareScreen ShareScreen::of_daily(const pb::Leaderboard& board) {
  const pb::Standing& own = board.own();
  const std::uint32_t streak = board.daily().streak();
  ShareScreen screen;
  screen.text_ = fmt::format("Snakepit daily course {}: {}, {} place{}. Race my ghost!",
                             cell_text(board.mode().substr(board.mode().find(':') + 1)),
                             count_of(small_int(own.best()), "point"), ordinal(small_int(own.rank())),
                             streak > 1 ? fmt::format(", {}-day streak", streak) : "");
  screen.path_ = own.replay() != 0 ? fmt::format("daily?ghost={}", own.replay()) : "daily";
  return screen;
}

ShareScreen ShareScreen::of_last_game(const RoomView& room, int score, Tick ended) {
  ShareScreen screen;
  screen.text_ = fmt::format("I scored {} in {} on Snakepit. Can you beat that?", score, game_name(room));
  screen.ended_ = ended;
  return screen;
}

Menu ShareScreen::menu(Context& ui) const {
  Menu menu{.title = "Share", .hints = {{"Esc", "back"}}, .text = text_, .link = ui.link.link_to(path_)};
  if (ui.link.invite_is_local()) menu.text += " (This link works only on this machine.)";
  return menu;
}

void ShareScreen::update(Context& ui) {
  if (ended_ && ui.link.welcome().stores()) list_.poll(ui.link, last_replay_query(ui));
}

void ShareScreen::receive(Context& /*ui*/, const pb::ServerMessage& message) {
  if (!ended_ || !message.has_replays()) return;
  for (const pb::ReplayInfo& info : message.replays().replays()) {
    if (info.last_tick() >= *ended_ && !info.private_room()) path_ = fmt::format("replay/{}", info.id());
  }
  ended_.reset();
}

pb::ClientMessage last_replay_query(const Context& ui) {
  pb::ClientMessage query;
  query.mutable_list_replays()->set_own(true);
  query.mutable_list_replays()->set_room(ui.session().room_request().room());
  query.mutable_list_replays()->set_limit(1);
  return query;
}

}  // namespace snakepit::client
