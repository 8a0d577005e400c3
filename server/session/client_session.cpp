#include "server/session/client_session.hpp"

#include <spdlog/spdlog.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "common/protocol/name_proof.hpp"
#include "server/runtime/prefetch.hpp"
#include "server/session/session_table.hpp"

namespace snakepit::server {
namespace {

using Request = pb::ClientMessage;

constexpr Duration kHelloTimeout = Seconds(5);
constexpr Duration kSilenceTimeout = Seconds(12);
constexpr Duration kBehindTimeout = Seconds(10);
constexpr std::size_t kMaxStreamBacklogBytes = 64 * 1024;
constexpr std::size_t kMaxBacklogBytes = 512 * 1024;
constexpr std::size_t kMaxQueuedBytes = 2 * kMaxClientFrameBytes;
constexpr std::size_t kBytesForEachToken = 4096;
constexpr int kMaxQueriesInFlight = 32;
constexpr std::size_t kMaxModeBytes = 32;

// In tokens of the connection's rate limit.
int cost_of(const Request& request, std::size_t bytes) {
  const bool heavy = request.has_join() || request.has_configure() || request.has_resync() ||
                     request.has_list_rooms() || request.has_list_replays() || request.has_kick();
  const bool medium = request.has_get_leaderboard() || request.has_get_replay() || request.has_moderate();
  return (heavy ? 10 : medium ? 2 : 1) + static_cast<int>(bytes / kBytesForEachToken);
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

bool needs_newer_server(const Request& request) {
  const pb::RoomSettings& settings =
      request.has_join() ? request.join().settings() : request.configure().settings();
  return request.body_case() == Request::BODY_NOT_SET || !pb::BotLevel_IsValid(settings.bot_level());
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

void ClientSession::deliver(std::uint64_t membership, DeliveryKind kind, std::string_view bytes) {
  if (membership != membership_ || !open()) return;
  if (kind == DeliveryKind::Eviction) {
    membership_ = 0;
    if (is<InRoom>()) state_ = InLobby{.has_joined = true};
  }
  if (kind == DeliveryKind::Eviction || kind == DeliveryKind::Reply) return reply(bytes);

  if (std::holds_alternative<Behind>(stream_)) return;
  if (transport_->backlog() > kMaxStreamBacklogBytes) {
    stream_ = Behind{table_.now()};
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
  } else if (is<ClaimingName, Joining>()) {
    // Pings get no answer in these states, so send Stall as a keep-alive.
    if (const std::optional<pb::ServerMessage>& stall = table_.stall()) reply(frame(*stall));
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

void ClientSession::prefetch_transport() const {
  if (transport_) prefetch_start(transport_.get());
}

void ClientSession::receive(const Request& request, std::size_t bytes) {
  const Time now = table_.now();
  if (!requests_.take(table_.request_rate(), now, cost_of(request, bytes))) {
    return reject(RejectReason::Flood, pb::ERROR_CODE_FLOOD,
                  fmt::format("Too many requests: the limit is {} a second.", table_.request_rate().tokens));
  }
  if (!is<AwaitingProof>() || request.has_proof()) timeout_at_ = now + kSilenceTimeout;
  if (is<AwaitingProof>() && request.has_proof()) return verify(request.proof());
  handle(request);
}

void ClientSession::handle(const Request& request) {
  if (is<AwaitingProof, ClaimingName, Joining>()) {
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
  const std::uint32_t id = request.request_id();
  if (needs_newer_server(request)) {
    return reply(error_frame({pb::ERROR_CODE_UNKNOWN_REQUEST, "This server is too old for that request."},
                             request.has_join() && is<InLobby>() ? ErrorEffect::Outside : ErrorEffect::Stays,
                             id));
  }
  switch (request.body_case()) {
    case Request::kHello: return hello(request.hello(), id);
    case Request::kProof:
      return reject(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER, "No challenge asked for a proof.");
    case Request::kJoin: return join(request.join(), id);
    case Request::kLeave: return leave(LeaveReason::Quit);
    case Request::kPing: {
      pb::ServerMessage message;
      message.mutable_pong()->set_echo(request.ping().echo());
      message.mutable_pong()->set_server_us(micros_of(table_.now()));
      return reply(std::move(message), id);
    }
    case Request::kListRooms:
    case Request::kGetLeaderboard:
    case Request::kListReplays:
    case Request::kGetReplay: return query(request);
    case Request::kTurn:
    case Request::kRespawn:
    case Request::kResync:
    case Request::kReady:
    case Request::kStart:
    case Request::kPause:
    case Request::kKick:
    case Request::kSay:
    case Request::kLook:
    case Request::kChooseTeam:
    case Request::kModerate:
    case Request::kShout:
    case Request::kConfigure: return forward_to_room(request);
    case Request::BODY_NOT_SET: return;  // Answered above.
  }
}

void ClientSession::handle_queued() {
  queued_bytes_ = 0;
  for (const Request& request : std::exchange(queued_, {})) {
    current_request_id_ = request.request_id();
    if (open()) handle(request);
  }
  current_request_id_ = 0;
}

void ClientSession::hello(const pb::Hello& hello, std::uint32_t request_id) {
  if (hello.version() != kProtocolVersion) {
    return reject(RejectReason::Malformed, pb::ERROR_CODE_WRONG_VERSION,
                  fmt::format("This server speaks protocol version {}, not {}. Use a client that matches it.",
                              kProtocolVersion, hello.version()));
  }
  if (hello.kind() < pb::PLAYER_KIND_UNSPECIFIED || hello.kind() > pb::PLAYER_KIND_LOAD)
    return reject(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                  "A client cannot be that kind of player.");
  std::optional<Error> error = table_.admission().check_hello(slot_, hello, table_.now());
  if (!error) error = table_.backend().check_available(table_.now());
  if (error) return disconnect(*error);

  if (hello.kind() != pb::PLAYER_KIND_UNSPECIFIED) kind_ = hello.kind();
  if (kind_ == pb::PLAYER_KIND_LOAD) return welcome(fmt::format("load-{}", id_.serial), request_id);
  if (hello.name().empty()) return welcome("", request_id);
  const CheckedName checked = check_name(hello.name(), kPlayerNameLimit);
  if (!checked.problem.empty())
    return reject(RejectReason::Name, pb::ERROR_CODE_BAD_NAME, "The name " + checked.problem);

  if (!hello.secret().empty() && hello.public_key().empty()) {
    return reject(RejectReason::Name, pb::ERROR_CODE_UPDATE_NEEDED,
                  "Upgrade your client: this server takes a proof of your name, and no longer your secret.");
  }
  if (hello.public_key().size() != kPublicKeyBytes)
    return reject(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                  "A name needs a public key of 32 bytes.");
  pb::ServerMessage challenge;
  challenge.mutable_challenge()->set_nonce(random_bytes(kNonceBytes));
  NameRequest request{
      .name = checked.name,
      .public_key = hello.public_key(),
      .transcript = proof_transcript(challenge.challenge().nonce(), hello.public_key(), hello.name()),
      .client = address()};
  state_ = AwaitingProof{request_id, std::make_unique<NameRequest>(std::move(request))};
  timeout_at_ = table_.now() + kHelloTimeout;
  reply(std::move(challenge), request_id);
}

void ClientSession::verify(const pb::Proof& proof) {
  const AwaitingProof& awaited = std::get<AwaitingProof>(state_);
  NameRequest request = std::move(*awaited.request);
  if (!ed25519_verify(request.public_key, request.transcript, proof.signature()))
    return reject(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                  "That proof does not match your public key.");
  request.secret_mac = proof.secret_mac();
  claim_name(std::move(request), awaited.hello_id);
}

void ClientSession::claim_name(NameRequest request, std::uint32_t hello_id) {
  state_ = ClaimingName{hello_id};
  table_.backend().claim_name(std::move(request), [&table = table_, id = id_](NameResult result) {
    table.post_to(id,
                  [result = std::move(result)](ClientSession& session) { session.on_name_claimed(result); });
  });
}

void ClientSession::on_name_claimed(const NameResult& result) {
  current_request_id_ = std::get<ClaimingName>(state_).hello_id;
  if (const auto* error = std::get_if<Error>(&result)) return disconnect(*error);
  // A ban may have come while the name was being looked up.
  const std::string& name = std::get<std::string>(result);
  if (const std::optional<Error> banned = table_.admission().check_ban(name)) return disconnect(*banned);
  welcome(name, current_request_id_);
  handle_queued();
}

void ClientSession::welcome(std::string name, std::uint32_t hello_id) {
  name_ = std::move(name);
  state_ = InLobby{};
  spdlog::debug("{} is {}", transport_->peer(), name_.empty() ? "a nameless spectator" : name_);
  pb::ServerMessage message;
  (*message.mutable_welcome() = table_.welcome()).set_name(name_);
  if (is_loopback(address().key)) message.mutable_welcome()->set_link(table_.link_for_loopback());
  reply(std::move(message), hello_id);
  if (const std::optional<pb::ServerMessage>& stall = table_.stall(); stall && stall->stall().stalled())
    notify(*stall);
}

void ClientSession::join(const pb::Join& join, std::uint32_t request_id) {
  if (is<InRoom>())
    return reject(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER,
                  "Leave your room before you join another.");
  if (name_.empty() && !join.watch()) {
    state_ = InLobby{.has_joined = true};
    return reply(error_frame({pb::ERROR_CODE_NOT_ALLOWED, "Say hello with a name to play."},
                             ErrorEffect::Outside, request_id));
  }
  membership_ = table_.next_serial();
  const auto leave_reason = std::make_shared<LeaveReason>(LeaveReason::Dropped);
  const auto on_result = [&table = table_, id = id_, subscriber = subscriber(),
                          leave_reason](JoinResult result) {
    table.post([&table, id, subscriber, leave_reason, result = std::move(result)] {
      if (ClientSession* session = table.find(id)) return session->on_join_result(result);
      if (const auto* room = std::get_if<RoomAddress>(&result))
        table.rooms().leave(*room, subscriber, *leave_reason);
    });
  };
  const JoinRequest request{join, request_id, subscriber(), name_, kind_, address(), table_.now(), on_result};
  state_ = Joining{std::make_unique<JoinRequest>(request), leave_reason};
  table_.backend().join(request);
}

// On success the client hears nothing from here: the room itself sends Joined, after its next commit.
void ClientSession::on_join_result(const JoinResult& result) {
  Joining& joining = std::get<Joining>(state_);
  const auto* stale = std::get_if<StaleListing>(&result);
  if (stale != nullptr && joining.retries_left-- > 0) return table_.backend().join(*joining.request);

  current_request_id_ = joining.request->request_id;
  const auto* room = std::get_if<RoomAddress>(&result);
  if (room != nullptr && membership_ != 0) {
    state_ = InRoom{*room};
  } else {
    state_ = InLobby{.has_joined = true};
    membership_ = 0;
  }
  if (const auto* redirect = std::get_if<Redirect>(&result)) {
    pb::ServerMessage message;
    message.mutable_redirect()->set_address(redirect->address);
    reply(std::move(message), current_request_id_);
  } else if (const Error* error = stale != nullptr ? &stale->error : std::get_if<Error>(&result)) {
    if (error->code == pb::ERROR_CODE_SHUTTING_DOWN || error->store_away) return disconnect(*error);
    reply(error_frame(*error, ErrorEffect::Outside, current_request_id_));
  }
  handle_queued();
}

void ClientSession::query(const Request& request) {
  std::optional<Error> error;
  if (request.get_leaderboard().mode().size() > kMaxModeBytes ||
      request.list_replays().room().size() > 3 * kRoomNameLimit.bytes) {
    error = {pb::ERROR_CODE_BAD_SETTINGS, "No mode or room has a name that long."};
  } else if (queries_in_flight_ >= kMaxQueriesInFlight) {
    error = {pb::ERROR_CODE_UNAVAILABLE, "The server is still working on your earlier requests."};
  } else if (request.has_get_replay()) {
    error = table_.admission().spend(address(), Quota::DownloadBytes, table_.now(), kReplayPieceBytes);
  }
  if (error) return reply(error_frame(*error, ErrorEffect::Stays, request.request_id()));

  ++queries_in_flight_;
  table_.backend().query(
      request, name_,
      [&table = table_, id = id_, request_id = request.request_id()](pb::ServerMessage answer) {
        answer.set_request_id(request_id);
        table.post_to(id, [frames = frame(answer)](ClientSession& session) {
          --session.queries_in_flight_;
          session.reply(frames);
        });
      });
}

void ClientSession::forward_to_room(const Request& request) {
  if (const auto* lobby = std::get_if<InLobby>(&state_)) {
    if (!lobby->has_joined)
      reject(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER, "Join a room before you send that.");
    return;
  }
  if (request.has_configure()) {
    if (const auto error = table_.admission().spend(address(), Quota::NewRooms, table_.now()))
      return reply(error_frame(*error, ErrorEffect::Stays, request.request_id()));
  }
  table_.rooms().request(std::get<InRoom>(state_).room, subscriber(), request);
}

void ClientSession::leave(LeaveReason reason) {
  if (const auto* in_room = std::get_if<InRoom>(&state_)) {
    table_.rooms().leave(in_room->room, subscriber(), reason);
    state_ = InLobby{.has_joined = true};
  }
  membership_ = 0;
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
