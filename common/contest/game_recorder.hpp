// Keeps each seat's log of one game, and the replay, which has the logs in it too.
#pragma once

#include "common/contest/pairing.hpp"
#include "common/view/view.hpp"

namespace snakepit::contest {

struct GameRecord {
  Outcome outcome;
  std::string replay;             // Empty if the game never began.
  std::vector<std::string> logs;  // By seat.
};

class GameRecorder {
 public:
  GameRecorder(std::size_t seats, std::uint64_t seed) : logs_(seats), unsaved_output_(seats), seed_(seed) {}

  // In the replay, the line follows the latest snapshot.
  void log(SeatId seat, const std::string& moment, std::string_view line);
  // Even once the log is full: for the line that says why the game was lost.
  void log_always(SeatId seat, const std::string& moment, std::string_view line);
  // The view has had the message applied.
  void record(const pb::ServerMessage& message, const View& view);

  GameRecord finish(Outcome outcome, const View& view, std::optional<Tick> first_tick);

 private:
  void save_output();
  bool replay_has_space() const;

  std::vector<std::string> logs_;
  std::vector<std::string> unsaved_output_;
  std::uint64_t seed_;
  std::string stream_;
  Tick last_tick_ = 0;
  bool playing_ = false;
};

}  // namespace snakepit::contest
