// Joins that wait while their room is being built, reserved, parked or read from the store. Keys are as
// room_key() gives them.
#pragma once

#include <map>

#include "server/lobby/parsed_join.hpp"

namespace snakepit::server {

class JoinQueue {
 public:
  void hold(const std::string& key) { waiting_.try_emplace(key); }

  // Takes the request if its key is held.
  bool defer_if_held(ParsedJoin& request) {
    const auto held = waiting_.empty() ? waiting_.end() : waiting_.find(room_key(request));
    if (held == waiting_.end()) return false;
    request.name_is_free = false;
    held->second.push_back(std::move(request));
    return true;
  }

  // Returns the requests that waited, in order.
  std::vector<ParsedJoin> release(const std::string& key) {
    auto node = waiting_.extract(key);
    return node ? std::move(node.mapped()) : std::vector<ParsedJoin>();
  }

  void clear() { waiting_.clear(); }

 private:
  std::map<std::string, std::vector<ParsedJoin>> waiting_;
};

}  // namespace snakepit::server
