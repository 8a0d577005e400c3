#include "client/session/pending_requests.hpp"

#include <algorithm>
#include <functional>

namespace snakepit::client {
namespace {

constexpr std::size_t kMaxPendingRequests = 16;

// BODY_NOT_SET for a request that is not a query.
pb::ServerMessage::BodyCase answer_to(const pb::ClientMessage& request) {
  switch (request.body_case()) {
    case pb::ClientMessage::kListRooms: return pb::ServerMessage::kRooms;
    case pb::ClientMessage::kGetLeaderboard: return pb::ServerMessage::kLeaderboard;
    case pb::ClientMessage::kListReplays: return pb::ServerMessage::kReplays;
    case pb::ClientMessage::kGetReplay: return pb::ServerMessage::kReplayChunk;
    default: return pb::ServerMessage::BODY_NOT_SET;
  }
}

bool is_query(const pb::ClientMessage& request) {
  return answer_to(request) != pb::ServerMessage::BODY_NOT_SET;
}

}  // namespace

void PendingRequests::add(const pb::ClientMessage& request, bool joining) {
  if (!joining && !is_query(request)) return;
  if (requests_.size() == kMaxPendingRequests) requests_.erase(requests_.begin());
  requests_.push_back(request);
}

// An error does not name its request, so it is matched to the oldest query.
void PendingRequests::match(const pb::ServerMessage& message) {
  const bool refusal = message.has_error() && !message.error().outside() && !message.error().closing();
  const auto query = std::find_if(requests_.begin(), requests_.end(), [&](const auto& request) {
    return is_query(request) && (refusal || answer_to(request) == message.body_case());
  });
  if (query != requests_.end()) requests_.erase(query);
}

void PendingRequests::drop_room_commands() { std::erase_if(requests_, std::not_fn(is_query)); }

}  // namespace snakepit::client
