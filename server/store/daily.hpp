// The daily course: its days, its seeds, and what a player's next run is.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "records.pb.h"
#include "server/runtime/ids.hpp"

namespace snakepit::server {

constexpr int kDailyAttempts = 3;

// Days since 1970, in UTC.
using Day = std::int32_t;

Day day_of(std::chrono::system_clock::time_point time);
// As YYYY-MM-DD.
std::string date_of(Day day);

// This key stands for today's leaderboard.
constexpr std::string_view kTodaysLeaderboard = "daily";
std::string daily_leaderboard(Day day);
bool is_daily_leaderboard(std::string_view key);

struct NextRun {
  std::string room;
  bool unfinished = false;  // It is in that room already, and the rest is not filled in.
  saved::DailyRun run;
  std::uint64_t seed = 0;
};

// `attempt` is 0 for practice. Neither the seed nor the room's name can be guessed without the secret.
NextRun new_daily_run(std::string_view secret, PlayerId player, Day day, int attempt);
// Whether the name has the form that new_daily_run() gives, which no player may choose.
bool is_daily_room_name(const std::string& name);

// A run that counts, as its room's checkpoint has it.
struct StartedRun {
  RoomId room = 0;
  std::string room_name;
  saved::DailyRun run;
};

}  // namespace snakepit::server
