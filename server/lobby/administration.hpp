// Carries out the administrator's commands: kick, ban, close a room, remove a score, release a name, give a
// code, hide a name, announce a restart.
#pragma once

#include "server/lobby/matchmaker.hpp"

namespace snakepit::server {

enum class AdminResult {
  Done,
  NothingToDo,
  BadSubject,
  StoreFailed,
  DoneUnsaved,  // A ban was made or lifted here, and is saved once the store works again.
};

class Administration {
 public:
  Administration(Shards& shards, Matchmaker& matchmaker, Accounts& accounts, BanList& bans,
                 StoreWriter& writer, HiddenNames& hidden_names);

  // Checks the command, applies it and stores it. Any thread may call these two.
  void run(saved::AdminCommand command, std::function<void(AdminResult)> done);
  // A code that brings the player to a new device. NothingToDo if nobody has the name.
  void recovery_code(const std::string& name, std::function<void(AdminResult, const pb::Code&)> done);

  // This node's part of a command, on the lobby's thread. Reports whether it found anything to do.
  void apply(const saved::AdminCommand& command, const std::function<void(bool)>& done);

  // Another node asks about this one. Set it before the threads run.
  std::function<void(const std::string& topic)> on_asked_to_describe = [](const std::string&) {};

 private:
  void hide_name(const saved::HiddenName& hidden, const Task& done);
  void apply_and_store(const saved::AdminCommand& command, std::function<void(AdminResult)> done);
  void release_name(const std::string& name, std::function<void(AdminResult)> done);
  void kick_matching(const saved::AdminCommand& command, const std::function<void(bool)>& done);

  Shards& shards_;
  Matchmaker& matchmaker_;
  Accounts& accounts_;
  BanList& bans_;
  StoreWriter& writer_;
  HiddenNames& hidden_names_;
};

}  // namespace snakepit::server
