// Scripts that play in a room beside their authors. Each has a worker of its own, and joins as any client
// does.
#pragma once

#include <map>
#include <thread>

#include "common/worker/process.hpp"
#include "server/session/league_service.hpp"
#include "server/shard/shards.hpp"
#include "snakepit/v1/league.pb.h"

namespace snakepit::server {

// All calls are on the league thread.
class RoomBots {
 public:
  RoomBots(Shards& shards, Admission& admission, worker::Launch launch)
      : shards_(shards), admission_(admission), launch_(std::move(launch)) {}

  // Replaces the player's earlier one. Throws Refusal.
  void add(const pb::AddBot& request, const LeagueAsker& asker, Time now);

 private:
  struct Running {
    std::atomic<bool> ended = false;
    std::jthread thread;
  };

  Shards& shards_;
  Admission& admission_;
  worker::Launch launch_;
  std::map<PlayerId, Running> bots_;
};

}  // namespace snakepit::server
