#include "client/ui/screens/daily.hpp"

#include <fmt/format.h>

#include "client/ui/scene_text.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

std::string runs_left(const pb::Daily& daily) {
  if (daily.unfinished()) return "a run to finish";
  return daily.attempts_left() == 0 ? "practice"
                                    : count_of(small_int(daily.attempts_left()), "run") + " left";
}

}  // namespace

void run_daily_course(Context& ui) {
  pb::Join request;
  request.set_daily(true);
  request.set_room(ui.daily_room);
  ui.link.join(request);
}

Row daily_row(Context& ui, const std::optional<pb::Leaderboard>& board) {
  const std::string state = !ui.link.welcome().stores() ? "practice" : board ? runs_left(board->daily()) : "";
  return action_row({"Daily course", state},
                    "One course a day, the same for everyone. Your first three runs count.",
                    [&ui] { run_daily_course(ui); });
}

std::string daily_status(const pb::Daily& daily) {
  const std::string streak = daily.streak() > 0 ? fmt::format(", {}-day streak", daily.streak()) : "";
  return fmt::format("Today: {}{}. A new course in {} h {} min", runs_left(daily), streak,
                     daily.seconds_left() / 3600, daily.seconds_left() / 60 % 60);
}

}  // namespace snakepit::client
