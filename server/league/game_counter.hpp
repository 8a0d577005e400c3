// Adds played games to their leagues, within one transaction. Each row is read and written once.
#pragma once

#include <map>
#include <set>

#include "server/league/bot_games.hpp"
#include "server/store/leagues/job_table.hpp"

namespace snakepit::server {

// A job that this node has leased, ready to play.
struct LeasedJob {
  StoredJob stored;
  Lineup lineup;
  std::vector<contest::Pairing> pairings;
};

struct PlayedJob {
  std::shared_ptr<const LeasedJob> job;
  std::vector<contest::GameRecord> records;  // By pairing.
  Duration took{0};
};

class GameCounter {
 public:
  GameCounter(Sql& sql, WallClock::time_point now) : sql_(sql), now_(now) {}

  // Does nothing if another node has counted the job, or one of its bots has been replaced.
  void count(const PlayedJob& played);
  void finish();

 private:
  using BotKey = std::pair<LeagueId, PlayerId>;

  void count_side(const PlayedJob& played, std::size_t game, SeatId seat);

  Sql& sql_;
  WallClock::time_point now_;
  std::map<LeagueId, StoredLeague> leagues_;
  std::map<BotKey, LeagueEntry> bots_;
  std::map<std::pair<BotKey, PlayerId>, contest::HeadToHead> records_;
  std::set<BotKey> to_rate_;
  std::set<std::pair<BotKey, bool>> offered_;  // Has been offered a loss, or another game, to keep.
};

}  // namespace snakepit::server
