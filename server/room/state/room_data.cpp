#include "server/room/state/room_data.hpp"

namespace snakepit::server {
namespace {

constexpr Millis kFastForwardTick{35};

}  // namespace

Activity RoomData::activity() const {
  if (lifecycle.is<Lifecycle::Active>()) {
    if (!roster.started || awaits_opponent()) return Activity::Waiting;
    return roster.paused ? Activity::Paused : Activity::Running;
  }
  if (lifecycle.is<Lifecycle::Interrupted>()) return Activity::Paused;
  if (lifecycle.is<Lifecycle::Gathering>()) return Activity::Gathering;
  return lifecycle.is<Lifecycle::Resuming>() ? Activity::Resuming : Activity::Suspended;
}

bool RoomData::awaits_opponent() const {
  const Rules& rules = game.rules;
  if (rules.play != Play::Rounds || kind != RoomKind::Quick || rules.scrolls || rules.seats == 1)
    return false;
  const Progress& progress = game.progress;
  const bool round_is_next = progress.phase != Phase::Countdown && progress.phase != Phase::Playing &&
                             progress.phase_ends_at <= game.tick + 1;
  return round_is_next && roster.one_person_alone() && roster.house_bots() == 0;
}

Millis RoomData::tick_period() const {
  const Millis length = tick_length(game);
  return only_house_bots_alive(game, roster) ? std::min(length, kFastForwardTick) : length;
}

void RoomData::start_new_game(RoomConfig new_config) {
  config = std::move(new_config);
  config.ranked &= publishes_results();
  const Tick tick = game.tick + 1;
  game = new_game(config.rules, config.seed);
  game.tick = tick;
  for (Member& member : roster.members) {
    member.in_game = member.ready = false;
    if (member.dropped()) member.absence()->reason = Away::Reason::Idle;
  }
  roster.for_each_connection([](Connected& connection) { connection.needs_keyframe = true; });
  roster.started = !config.settings.hold();
  roster.paused = false;
  schedule.stop(tick_period());
}

bool only_house_bots_alive(const Game& game, const Roster& roster) {
  if (game.rules.play != Play::Rounds || game.progress.phase != Phase::Playing || roster.connected() == 0)
    return false;
  return roster.count([&](const Member& m) {
    return m.kind != PlayerKind::House && game.snakes[m.seat].state == SnakeState::Alive;
  }) == 0;
}

}  // namespace snakepit::server
