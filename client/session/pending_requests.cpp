#include "client/session/pending_requests.hpp"

#include <algorithm>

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

const pb::ClientMessage& PendingRequests::add(const pb::ClientMessage& request, bool joining) {
  if (entries_.size() == kMaxPendingRequests) {
    // A room command that succeeds has no answer, so those are evicted first.
    const auto command =
        std::find_if(entries_.begin(), entries_.end(), [](const Entry& entry) { return !entry.resend; });
    entries_.erase(command != entries_.end() ? command : entries_.begin());
  }
  entries_.push_back({request, joining || is_query(request)});
  if (request.request_id() == 0) entries_.back().request.set_request_id(++last_id_);
  return entries_.back().request;
}

std::optional<pb::ClientMessage::BodyCase> PendingRequests::match(const pb::ServerMessage& message,
                                                                  bool echoes_ids) {
  const bool refusal = message.has_error() && !message.error().outside() && !message.error().closing();
  const auto found = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
    if (echoes_ids) return entry.request.request_id() == message.request_id();
    // Without ids, the best guess is the oldest query that fits.
    return is_query(entry.request) && (refusal || answer_to(entry.request) == message.body_case());
  });
  const auto type = found != entries_.end() ? found->request.body_case() : pb::ClientMessage::BODY_NOT_SET;
  if (found != entries_.end()) entries_.erase(found);
  return echoes_ids ? std::optional(type) : std::nullopt;
}

void PendingRequests::on_join_answered() {
  for (Entry& entry : entries_) entry.resend = is_query(entry.request);
}

std::vector<pb::ClientMessage> PendingRequests::to_resend() const {
  std::vector<pb::ClientMessage> requests;
  for (const Entry& entry : entries_) {
    if (entry.resend) requests.push_back(entry.request);
  }
  return requests;
}

}  // namespace snakepit::client
