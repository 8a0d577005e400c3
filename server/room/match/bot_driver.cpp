#include "server/room/match/bot_driver.hpp"

#include "common/lookahead/search.hpp"
#include "common/pilot/skill.hpp"
#include "common/snapshot/snapshot.hpp"
#include "common/view/snapshots.hpp"

namespace snakepit::server {
namespace {

constexpr Tick kTicksBeforeRespawn = 12;

bool gives_up_course(const Game& game, const Roster& roster, SeatId seat, int columns) {
  const int stamina =
      Random{game.round_placed_at * std::uint64_t{kMaxSeats} + seat}.between(columns / 2, columns * 3 / 2);
  const int distance = game.snakes[seat].distance;
  // A bot that has passed every player stops, because running on only keeps them waiting.
  const int ahead = roster.count([&](const Member& m) {
    return m.kind != PlayerKind::House && game.snakes[m.seat].distance >= distance;
  });
  return distance > stamina || (ahead == 0 && only_house_bots_alive(game, roster));
}

std::optional<Strategy> house_strategy(const Game& game, const Roster& roster, SeatId seat, Skill skill,
                                       Random& random) {
  if (game.rules.scrolls) {
    return gives_up_course(game, roster, seat, skill.course_columns) ? std::nullopt
                                                                     : std::optional(Strategy::Survivor);
  }
  if (only_house_bots_alive(game, roster)) skill = skill_of(pb::BOT_LEVEL_EASY);
  return pick_strategy(skill, random);
}

// People whose snakes have just started, and who may not have found them yet.
SeatSet new_people(const Game& game, const Roster& roster) {
  constexpr Tick kTicksOfGrace = 40;
  SeatSet seats;
  for (const Member& member : roster.members) {
    const Snake& snake = game.snakes[member.seat];
    if (member.kind == PlayerKind::Person && member.connected() && on_board(snake.state) &&
        game.tick < snake.born_at + game.rules.countdown_ticks + kTicksOfGrace)
      seats.add(member.seat);
  }
  return seats;
}

}  // namespace

void BotDriver::steer(const Game& game, const Roster& roster, const RoomConfig& config, Inputs& inputs) {
  bool needed = false;
  for (const Member& member : roster.members) {
    if (member.heard()) continue;
    needed = true;
    const Snake& snake = game.snakes[member.seat];
    const bool house_bot = member.kind == PlayerKind::House;
    if (house_bot && snake.state == SnakeState::Dead && game.tick >= snake.died_at + kTicksBeforeRespawn) {
      inputs.respawn.add(member.seat);
    }
    if (!takes_turns(game, member.seat)) continue;
    const bool hard = house_bot && config.settings.bot_level() == pb::BOT_LEVEL_HARD;
    if (const auto move =
            hard && !only_house_bots_alive(game, roster) ? search_move(game, member.seat) : std::nullopt) {
      if (*move != snake.heading) inputs.turn(member.seat, *move);
      continue;
    }
    if (!view_ || !view_->synced || view_->tick != game.tick) {
      pb::Keyframe keyframe;
      write_keyframe(game, keyframe);
      view_ = std::make_unique<View>();
      view_->synced = apply_keyframe(*view_, keyframe);
    }
    // The moves are journalled as inputs, so this generator needs no saving.
    Random random{mix(config.seed + game.tick) + member.seat};
    const bool polite = house_bot && !hard && !game.rules.scrolls;
    const SeatSet give_way = polite ? new_people(game, roster) : SeatSet();
    std::optional<Strategy> strategy =
        house_bot ? house_strategy(game, roster, member.seat, skill_of(config.settings.bot_level()), random)
                  : Strategy::Survivor;
    if (!strategy && !give_way.empty()) strategy = Strategy::Wander;
    if (!strategy) continue;
    const Direction move = snakepit::steer(*view_, member.seat, *strategy, random, give_way);
    if (move != snake.heading) inputs.turn(member.seat, move);
  }
  if (!needed) view_.reset();
}

void BotDriver::observe(const pb::ServerMessage& snapshot) {
  if (view_) apply(*view_, snapshot);
}

}  // namespace snakepit::server
