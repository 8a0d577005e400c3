#include "server/store/daily.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::server {
namespace {

constexpr std::string_view kDailyKeyPrefix = "daily:";
constexpr std::string_view kDailyRoomPrefix = "daily-";
constexpr std::size_t kDailyRoomDigits = 12;

}  // namespace

Day day_of(std::chrono::system_clock::time_point time) {
  return static_cast<Day>(std::chrono::floor<std::chrono::days>(time).time_since_epoch().count());
}

std::string date_of(Day day) {
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(day))};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

std::string daily_leaderboard(Day day) { return std::string(kDailyKeyPrefix) + date_of(day); }

bool is_daily_leaderboard(std::string_view key) {
  return key == kTodaysLeaderboard || key.starts_with(kDailyKeyPrefix);
}

NextRun new_daily_run(std::string_view secret, PlayerId player, Day day, int attempt) {
  const auto derive = [&](const std::string& purpose) { return to_hex(hmac(secret, purpose)); };
  constexpr std::size_t kSeedDigits = 16;
  NextRun next{.room = std::string(kDailyRoomPrefix) +
                       derive(fmt::format("room {} {}", day, player)).substr(0, kDailyRoomDigits),
               .seed = std::stoull(derive(fmt::format("seed {}", day)).substr(0, kSeedDigits), nullptr, 16)};
  next.run.set_day(day);
  next.run.set_attempt(attempt);
  next.run.set_player(player);
  return next;
}

bool is_daily_room_name(const std::string& name) {
  const std::string key = name_key(name);
  return key.size() == kDailyRoomPrefix.size() + kDailyRoomDigits && key.starts_with(kDailyRoomPrefix) &&
         key.find_first_not_of("0123456789abcdef", kDailyRoomPrefix.size()) == std::string::npos;
}

}  // namespace snakepit::server
