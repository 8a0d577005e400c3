#include "client/session/pending_requests.hpp"

#include <algorithm>

namespace snakepit::client {
namespace {

constexpr std::size_t kMaxPendingRequests = 16;

bool is_query(const pb::ClientMessage& request) {
  return request.has_list_rooms() || request.has_get_leaderboard() || request.has_list_replays() ||
         request.has_get_replay();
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
  if (request.request_id() == 0) entries_.back().request.set_request_id(next_id());
  return entries_.back().request;
}

pb::ClientMessage::BodyCase PendingRequests::take(std::uint32_t id) {
  const auto found = std::find_if(entries_.begin(), entries_.end(),
                                  [&](const Entry& entry) { return entry.request.request_id() == id; });
  if (found == entries_.end()) return pb::ClientMessage::BODY_NOT_SET;
  const pb::ClientMessage::BodyCase type = found->request.body_case();
  entries_.erase(found);
  return type;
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
