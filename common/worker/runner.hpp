// Plays games with their scripts in worker processes. One thread uses it, for one game at a time.
#pragma once

#include <deque>

#include "common/contest/contest_game.hpp"
#include "common/worker/process.hpp"

namespace snakepit::worker {

class Runner {
 public:
  explicit Runner(Launch launch) : launch_(std::move(launch)) {}

  // The same game as contest::play_game() gives. A script that crashes its worker forfeits. Also throws
  // Unavailable or Killed.
  std::optional<contest::GameRecord> play(const contest::Contest& plan, const contest::Pairing& pairing,
                                          const std::stop_token& stop);

  // A running worker. Most games need only the first. Throws as Process::start() does.
  Process& process(std::size_t index = 0);

 private:
  std::optional<contest::GameRecord> play_whole(const contest::Contest& plan, const contest::Pairing& pairing,
                                                const std::stop_token& stop);
  std::optional<contest::GameRecord> play_by_moves(const contest::Contest& plan,
                                                   const contest::Pairing& pairing,
                                                   const std::stop_token& stop);

  Launch launch_;
  std::deque<Process> processes_;
};

}  // namespace snakepit::worker
