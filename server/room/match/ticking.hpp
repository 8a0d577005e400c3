// The steps of a room's tick: gather the inputs, play them, and schedule the next tick.
#pragma once

#include "server/room/match/bot_driver.hpp"
#include "server/room/state/room_data.hpp"

namespace snakepit::server {

// Buffers that the rooms of one thread share, so that a tick allocates nothing.
struct TickScratch {
  Events events;
  pb::ServerMessage snapshot;
};

// In a contest: every connected player with a living snake has sent a move for the next tick.
bool all_moves_received(const RoomData& room);

// Takes the members' joins, respawns and turns, and adds the bots' moves.
Inputs gather_inputs(RoomData& room, BotDriver& bots);

// Steps the game, and leaves its events and snapshot in `scratch`.
void play_tick(RoomData& room, BotDriver& bots, const Inputs& inputs, TickScratch& scratch);

void schedule_next_tick(RoomData& room, Time now);

// Starts the schedule if the room is running, and otherwise stops it.
void start_or_stop_ticks(RoomData& room, Time now);

}  // namespace snakepit::server
