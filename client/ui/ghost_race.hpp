// The ghosts of a daily run: your best, the next one above it, and one that a link challenged you to race.
#pragma once

#include "client/replay/ghost.hpp"
#include "client/replay/replay_download.hpp"
#include "client/ui/server_link.hpp"

namespace snakepit::client {

class GhostRace {
 public:
  // Only the first call counts, so that the run which has just ended does not become its own ghost.
  void choose(const pb::Leaderboard& board, std::uint64_t challenge);

  // Downloads their replays, one after another. One that cannot be had, or is of another day, is left out.
  void update(ServerLink& link);
  void receive(const pb::ServerMessage& message, const std::string& day);
  void refused(const Arrival& error);

  const std::vector<Ghost>& ghosts() const { return ghosts_; }

 private:
  bool chosen_ = false;
  std::uint64_t own_ = 0;
  std::vector<std::uint64_t> wanted_;  // The last is being downloaded.
  Fetch<ReplayDownload> download_;
  std::vector<Ghost> ghosts_;
};

}  // namespace snakepit::client
