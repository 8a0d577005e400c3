// The leagues' way to the store. Each call is one transaction, and blocks the league thread, never a tick
// thread.
#pragma once

#include "server/runtime/executor.hpp"
#include "server/store/leagues/leagues.hpp"

namespace snakepit::server {

class LeagueStore {
 public:
  struct Connection {
    Tables& tables;
    Executor* thread = nullptr;  // That owns it, unless the league thread does.
  };

  LeagueStore(Connection reader, Connection writer) : reader_(reader), writer_(writer) {}

  // Both throw StoreError. If `body` throws std::invalid_argument, what it has written so far is committed.
  void read(const TableWork& body) { run(reader_, body, Flush::WithNextCommit); }
  // Takes the leagues' lock.
  void write(const TableWork& body, Flush flush = Flush::Now);

 private:
  static void run(const Connection& connection, const TableWork& body, Flush flush);

  Connection reader_;
  Connection writer_;
};

}  // namespace snakepit::server
