// Recent requests: matches answers and errors to them, and knows which to send again after a redirect.
#pragma once

#include <vector>

#include "common/protocol/basics.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {

class PendingRequests {
 public:
  // Returns the request with its id. `joining` if a Join before it has no answer yet.
  const pb::ClientMessage& add(const pb::ClientMessage& request, bool joining);
  // An id for a request that is tracked elsewhere.
  std::uint32_t next_id() { return ++last_id_; }
  // Removes the request with that id, and returns its type, or BODY_NOT_SET.
  pb::ClientMessage::BodyCase take(std::uint32_t id);
  void on_join_answered();
  void clear() { entries_.clear(); }

  // Unanswered queries, and room commands that followed an unanswered Join.
  std::vector<pb::ClientMessage> to_resend() const;

 private:
  struct Entry {
    pb::ClientMessage request;
    bool resend;
  };

  std::vector<Entry> entries_;
  std::uint32_t last_id_ = 0;
};

}  // namespace snakepit::client
