// The banned players and addresses. Any thread may call it.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "records.pb.h"

namespace snakepit::server {

constexpr const char* kBannedMessage = "You are banned from this server.";

class BanList {
 public:
  bool has_player(const std::string& name) const;
  bool has_address(const std::string& address_key) const;
  std::vector<saved::AdminCommand> all() const;

  // Makes or lifts a ban, and ignores other commands. Returns whether that changed anything.
  bool apply(const saved::AdminCommand& command);
  void replace(const std::vector<saved::AdminCommand>& bans);

 private:
  using Key = std::pair<saved::AdminCommand::Kind, std::string>;

  bool contains(const Key& key) const;

  mutable std::mutex mutex_;
  std::map<Key, saved::AdminCommand> bans_;
};

}  // namespace snakepit::server
