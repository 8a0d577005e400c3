// Between a contest's types and the messages on a worker's pipes. What comes from a worker is not trusted.
#pragma once

#include "common/contest/controller.hpp"
#include "common/contest/game_recorder.hpp"
#include "jobs.pb.h"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::worker {

jobs::Script to_job(const script::ScriptFile& file);
jobs::Decision to_job(const contest::Decision& decision);
jobs::Record to_job(contest::GameRecord record);

script::ScriptFile from_job(const jobs::Script& script);
contest::Decision from_job(const jobs::Decision& decision);
// Nothing if it is no record of a game with that many seats.
std::optional<contest::GameRecord> from_job(jobs::Record record, std::size_t seats);

// Calls `visit` for each ServerMessage, up to any damage.
void for_each_message(std::string_view frames, const std::function<void(pb::ServerMessage&)>& visit);

}  // namespace snakepit::worker
