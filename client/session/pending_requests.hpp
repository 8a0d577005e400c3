// Requests that a redirect would lose, kept so that they can be sent again to the next node.
#pragma once

#include <vector>

#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

class PendingRequests {
 public:
  // Keeps queries, and room commands that were sent behind an unanswered Join.
  void add(const pb::ClientMessage& request, bool joining);
  // Removes the query that `message` answers, if any.
  void match(const pb::ServerMessage& message);
  void drop_room_commands();
  void clear() { requests_.clear(); }

  const std::vector<pb::ClientMessage>& oldest_first() const { return requests_; }

 private:
  std::vector<pb::ClientMessage> requests_;
};

}  // namespace snakepit::client
