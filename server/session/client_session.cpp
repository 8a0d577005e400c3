#include "server/session/client_session.hpp"

#include <spdlog/spdlog.h>

#include "common/base/prefetch.hpp"
#include "common/base/text.hpp"
#include "server/session/session_table.hpp"

namespace snakepit::server {
namespace {

using Request = pb::ClientMessage;

constexpr Duration kSilenceTimeout = Seconds(12);
// A browser runs the timers of a hidden tab only once a minute, but handles a message at once.
constexpr Duration kSilenceBeforeKeepAlive = Seconds(6);
constexpr Duration kBehindTimeout = Seconds(10);
constexpr std::size_t kMaxStreamBacklogBytes = 64 * 1024;
constexpr std::size_t kMaxBacklogBytes = 512 * 1024;
constexpr std::size_t kMaxQueuedBytes = 2 * kMaxClientFrameBytes;
constexpr std::size_t kBytesForEachToken = 4096;

// In tokens of the connection's rate limit, for a request that is not for a room.
int cost_outside_rooms(const Request& request) {
  if (request.has_join() || request.has_list_rooms() || request.has_list_replays() || request.has_account() ||
      request.has_report())
    return 10;
  if (request.has_maps()) return 5;
  return request.has_get_leaderboard() || request.has_get_replay() || request.has_league() ? 2 : 1;
}

// A body that this version does not know is parsed as an unknown field, which still counts in the size.
bool is_empty(Request request) {
  request.clear_request_id();
  return request.ByteSizeLong() == 0;
}

bool is_malformed(const Request& request) {
  if (!request.has_turn()) return request.body_case() == Request::BODY_NOT_SET && is_empty(request);
  return request.turn().direction() < pb::DIRECTION_UP || request.turn().direction() > pb::DIRECTION_LEFT;
}

}  // namespace

ClientSession::ClientSession(SessionTable& table, ConnectionId id, std::shared_ptr<Transport> transport,
                             ConnectionSlot slot)
    : transport_(std::move(transport)),
      table_(table),
      id_(id),
      timeout_at_(table.now() + kHelloTimeout),
      slot_(std::move(slot)) {}

void ClientSession::on_bytes(std::string_view bytes) {
  thread_local Request request;
  table_.metrics().bytes_received.add(std::ssize(bytes));
  reader_.feed(bytes);
  for (std::string_view payload; open();) {
    const std::size_t limit = is<AwaitingHello>() ? kMaxHelloBytes : kMaxClientFrameBytes;
    const Framing framing = reader_.next(limit, payload);
    if (framing == Framing::Partial) return;
    if (framing == Framing::TooLarge) {
      return reject(RejectReason::Malformed, pb::ERROR_CODE_FRAME_TOO_LARGE,
                    fmt::format("That frame is over the limit of {} bytes.", limit));
    }
    if (!parse(payload, request) || is_malformed(request))
      return reject(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                    "That frame is not a Snakepit request.");
    current_request_id_ = request.request_id();
    receive(request, payload.size());
    current_request_id_ = 0;
  }
}

void ClientSession::on_drained() {
  if (!std::holds_alternative<Behind>(stream_)) return;
  stream_ = AwaitingKeyframe{};
  Request resync;
  resync.mutable_resync();
  if (is<InRoom>()) forward_to_room(resync);
}

void ClientSession::on_end() {
  if (!reader_.mid_frame()) return close();
  reject(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED, "The connection ended in the middle of a frame.");
}

void ClientSession::deliver(std::uint64_t membership, DeliveryKind kind, std::string_view bytes, Time now) {
  if (membership != membership_ || !open()) return;
  if (kind == DeliveryKind::Eviction) {
    membership_ = 0;
    heartbeats_.set_enabled(false);
    if (is<InRoom>()) state_ = InLobby{.has_joined = true};
  }
  if (kind == DeliveryKind::Eviction || kind == DeliveryKind::Reply) return reply(bytes);

  if (kind == DeliveryKind::Tick && heartbeats_.on_snapshot(now))
    table_.rooms().set_silent(std::get<InRoom>(state_).room, subscriber(), true);
  if (std::holds_alternative<Behind>(stream_)) return;
  if (transport_->backlog() > kMaxStreamBacklogBytes) {
    stream_ = Behind{now};
    return;
  }
  if (kind == DeliveryKind::Sync) stream_ = Streaming{};
  if (!std::holds_alternative<Streaming>(stream_)) return;
  send(bytes);
  // A contest may tick thousands of times a second, and wants an answer to each tick.
  if (kind == DeliveryKind::Tick) requests_.refund(table_.request_rate(), 2);
}

void ClientSession::notify(const pb::ServerMessage& message) {
  if (is<InLobby, Joining, InRoom>()) reply(frame(message));
}

void ClientSession::check_deadlines(Time now) {
  const auto* behind = std::get_if<Behind>(&stream_);
  if (now >= timeout_at_) {
    reject(RejectReason::Timeout, pb::ERROR_CODE_TIMEOUT,
           is<AwaitingHello>()   ? "No hello came within 5 seconds."
           : is<AwaitingProof>() ? "No proof of your name came within 5 seconds."
                                 : "Nothing came from you for 12 seconds.");
  } else if (behind != nullptr && now - behind->since >= kBehindTimeout) {
    reject(RejectReason::Timeout, pb::ERROR_CODE_TIMEOUT, "You fell too far behind in reading the game.");
  } else if (is<Joining>() || awaits_accounts_ ||
             (is<InLobby, InRoom>() && timeout_at_ - now <= kSilenceTimeout - kSilenceBeforeKeepAlive)) {
    // In the first two cases, pings get no answer.
    reply(frame(table_.stall()));
  }
}

void ClientSession::disconnect(const Error& error, Closing closing) {
  if (!open()) return;
  const bool routine = error.code == pb::ERROR_CODE_SHUTTING_DOWN || error.store_away;
  spdlog::log(routine ? spdlog::level::debug : table_.log_level(), "closing {}: {}", transport_->peer(),
              printable(error.message));
  send(error_frame(error, ErrorEffect::Closed, current_request_id_));
  close(closing);
}

void ClientSession::kick(const Error& error) {
  if (const auto* joining = std::get_if<Joining>(&state_)) *joining->leave_reason = LeaveReason::Removed;
  leave(LeaveReason::Removed);
  disconnect(error);
}

void ClientSession::prefetch_transport() const { prefetch_start(transport_.get()); }

void ClientSession::receive(const Request& request, std::size_t bytes) {
  const Time now = table_.now();
  const int cost = table_.rooms().cost_of(request).value_or(cost_outside_rooms(request));
  if (!requests_.take(table_.request_rate(), now, cost + static_cast<int>(bytes / kBytesForEachToken))) {
    return reject(RejectReason::Flood, pb::ERROR_CODE_FLOOD,
                  fmt::format("Too many requests: the limit is {} a second.", table_.request_rate().tokens));
  }
  if (auto* awaited = std::get_if<AwaitingHello>(&state_);
      awaited != nullptr && request.has_get_challenge() && !std::exchange(awaited->challenged, true))
    return challenge(request.request_id());
  if (!is<AwaitingProof>() || request.has_proof()) timeout_at_ = now + kSilenceTimeout;
  if (heartbeats_.on_message()) table_.rooms().set_silent(std::get<InRoom>(state_).room, subscriber(), false);
  if (request.has_heartbeat() && !is<AwaitingHello>()) return;
  if (is<AwaitingProof>() && request.has_proof()) return verify(request.proof());
  handle(request);
}

void ClientSession::handle(const Request& request) {
  if (is<AwaitingProof, Joining>() || awaits_accounts_) {
    queued_bytes_ += sizeof request + request.ByteSizeLong();
    if (queued_bytes_ <= kMaxQueuedBytes) return queued_.push_back(request);
    return reject(RejectReason::Flood, pb::ERROR_CODE_FLOOD,
                  "Too many requests are waiting for an earlier one.");
  }
  if (is<AwaitingHello>() != request.has_hello()) {
    return reject(
        RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER,
        request.has_hello() ? "You have said hello already." : "The first message must be a hello.");
  }
  dispatch(request);
}

void ClientSession::handle_queued() {
  queued_bytes_ = 0;
  for (const Request& request : std::exchange(queued_, {})) {
    current_request_id_ = request.request_id();
    if (open()) handle(request);
  }
  current_request_id_ = 0;
}

void ClientSession::leave(LeaveReason reason) {
  if (const auto* in_room = std::get_if<InRoom>(&state_)) {
    table_.rooms().leave(in_room->room, subscriber(), reason);
    state_ = InLobby{.has_joined = true};
  }
  membership_ = 0;
  heartbeats_.set_enabled(false);
}

void ClientSession::send(std::string_view bytes) {
  table_.metrics().bytes_sent.add(std::ssize(bytes));
  transport_->send(bytes);
}

void ClientSession::reply(std::string_view frames) {
  if (!open()) return;
  if (transport_->backlog() > kMaxBacklogBytes)
    return reject(RejectReason::Timeout, pb::ERROR_CODE_TIMEOUT, "You are not reading what you ask for.");
  send(frames);
}

void ClientSession::reply(pb::ServerMessage message, std::uint32_t request_id) {
  message.set_request_id(request_id);
  reply(frame(message));
}

void ClientSession::reject(RejectReason reason, pb::ErrorCode code, std::string message) {
  const bool violation = reason == RejectReason::Malformed || reason == RejectReason::Flood;
  const bool habitual = violation && open() && table_.admission().note_violation(slot_, table_.now());
  disconnect(table_.admission().rejections().reject(reason, code, std::move(message)),
             habitual ? Closing::Delayed : Closing::Now);
}

void ClientSession::close(Closing closing) {
  if (!open()) return;
  if (closing == Closing::Delayed) {
    table_.close_later(std::exchange(transport_, nullptr), std::move(slot_));
  } else {
    std::exchange(transport_, nullptr)->close();
  }
  leave(LeaveReason::Dropped);
  state_ = Closed{};
  table_.remove(id_.slot);
}

}  // namespace snakepit::server
