// Carries out the administrator's commands: kick, ban, close a room, remove a score, release a name.
#pragma once

#include "server/lobby/matchmaker.hpp"
#include "server/lobby/name_registry.hpp"

namespace snakepit::server {

enum class AdminResult { Done, NothingToDo, BadSubject, StoreFailed };

class Administration {
 public:
  Administration(Shards& shards, Matchmaker& matchmaker, NameRegistry& names, BanList& bans,
                 StoreWriter& writer)
      : shards_(shards), matchmaker_(matchmaker), names_(names), bans_(bans), writer_(writer) {}

  // Checks the command, stores it and applies it. Any thread may call it.
  void run(saved::AdminCommand command, std::function<void(AdminResult)> done);
  // This node's part of a stored command, on the lobby's thread. Reports whether it found anything to do.
  void apply(const saved::AdminCommand& command, const std::function<void(bool)>& done);

 private:
  void kick_matching(const saved::AdminCommand& command, const std::function<void(bool)>& done);

  Shards& shards_;
  Matchmaker& matchmaker_;
  NameRegistry& names_;
  BanList& bans_;
  StoreWriter& writer_;
};

}  // namespace snakepit::server
