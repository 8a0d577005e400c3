// What has been said in a room, and whose words the player does not want to see.
#pragma once

#include <deque>
#include <set>

#include "client/ui/scene.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client {

struct HiddenChat {
  bool all = false;
  std::set<std::string> names;

  bool hides(const std::string& name) const { return all || names.contains(name); }
};

class ChatLog {
 public:
  void add(const pb::Said& said, Time now);
  // The newest first.
  std::vector<ChatLine> lines(const HiddenChat& hidden, Time now) const;

 private:
  std::deque<std::pair<ChatLine, Time>> lines_;
};

}  // namespace snakepit::client
