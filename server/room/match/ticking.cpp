#include "server/room/match/ticking.hpp"

#include "common/snapshot/snapshot.hpp"
#include "server/room/match/match_results.hpp"

namespace snakepit::server {
namespace {

constexpr Millis kIdleContestTick{10};

bool owes_a_move(const Game& game, const Member& member) {
  return member.heard() && member.in_game && game.snakes[member.seat].state == SnakeState::Alive;
}

bool waits_for_moves(const RoomData& room) {
  return room.config.settings.contest() && room.game.progress.phase == Phase::Playing &&
         room.roster.count([&](const Member& m) { return owes_a_move(room.game, m); }) > 0;
}

}  // namespace

bool all_moves_received(const RoomData& room) {
  return waits_for_moves(room) && room.roster.count([&](const Member& m) {
    return owes_a_move(room.game, m) && !m.steering.aimed_at(room.game.tick + 1);
  }) == 0;
}

Inputs gather_inputs(RoomData& room, BotDriver& bots) {
  Inputs inputs{.leave = room.game.seated()};
  for (Member& member : room.roster.members) {
    const SeatId seat = member.seat;
    inputs.leave.remove(seat);
    if (member.away() || room.is_autopiloted(member)) inputs.away.add(seat);
    if (std::exchange(member.wants_respawn, false)) inputs.respawn.add(seat);
    if (!member.in_game) {
      inputs.join.add(seat);
      inputs.teams[seat] = member.team;
    } else if (takes_turns(room.game, seat)) {
      if (const std::optional<Direction> turn = member.steering.take_turn(room.game, seat))
        inputs.turn(seat, *turn);
    }
  }
  bots.steer(room.game, room.roster, room.config, inputs);
  return inputs;
}

void play_tick(RoomData& room, BotDriver& bots, const Inputs& inputs, TickScratch& scratch) {
  const bool new_match = between_matches(room.game);
  step(room.game, inputs, scratch.events);
  note_tick(room, inputs, scratch.events, new_match);
  if (scratch.events.match_over) finish_match(room);
  write_snapshot(room.game, scratch.events, scratch.snapshot);
  bots.observe(scratch.snapshot);
  for (Member& member : room.roster.members) {
    member.in_game = true;
    if (scratch.events.spawned.has(member.seat)) member.steering.clear_queue();
  }
}

void schedule_next_tick(RoomData& room, Time now) {
  const Millis period = room.tick_period();
  if (!room.config.settings.contest()) return room.schedule.advance(now, period);
  const Millis idle = room.game.progress.phase == Phase::Playing ? kIdleContestTick : Millis(1);
  room.schedule.start_at(now + (waits_for_moves(room) ? period : idle), period);
}

void start_or_stop_ticks(RoomData& room, Time now) {
  if (room.activity() != Activity::Running) return room.schedule.stop(room.tick_period());
  if (room.schedule.due()) return;
  const Millis period = room.tick_period();
  if (!room.config.settings.contest()) return room.schedule.start(now, period);
  // Players get the whole deadline for their moves, after a pause too.
  room.schedule.start_at(room.game.progress.phase == Phase::Playing ? now + period : now, period);
}

}  // namespace snakepit::server
