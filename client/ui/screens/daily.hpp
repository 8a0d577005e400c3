// Starting a run of the daily course, and what the menus say of it.
#pragma once

#include "client/ui/screens/context.hpp"

namespace snakepit::client {

// As a leaderboard's key, it stands for today's course.
constexpr const char* kDailyBoard = "daily";

// Goes on with an unfinished run, if there is one.
void run_daily_course(Context& ui);
// For the title screen. `board` is today's, once it is known.
Row daily_row(Context& ui, const std::optional<pb::Leaderboard>& board);
// Such as "2 runs left today, 4-day streak".
std::string daily_status(const pb::Daily& daily);

}  // namespace snakepit::client
