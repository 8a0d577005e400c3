#include "server/session/client_session.hpp"

#include <spdlog/spdlog.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "server/app/server.hpp"
#include "server/runtime/prefetch.hpp"

namespace snakepit::server {
namespace {

using Request = pb::ClientMessage;

constexpr Duration kHelloLimit = Seconds(5);
constexpr Duration kSilenceLimit = Seconds(12);
constexpr Duration kBehindLimit = Seconds(10);
constexpr std::size_t kStreamBacklogBytes = 64 * 1024;
constexpr std::size_t kMaxBacklogBytes = 512 * 1024;
constexpr Duration kBurst = Seconds(2);
constexpr int kLeastBurst = 64;  // In requests. However low the limit, a Join with the largest map fits.
constexpr std::size_t kBytesForEachCost = 4096;
constexpr int kMaxQuestionsOut = 32;
constexpr std::size_t kMaxModeBytes = 32;

int weight_of(const Request& request) {
  const bool heavy = request.has_join() || request.has_configure() || request.has_resync() ||
                     request.has_list_rooms() || request.has_list_replays() || request.has_kick();
  return heavy ? 10 : request.has_get_leaderboard() || request.has_get_replay() ? 2 : 1;
}

bool has_unknown_enum(const Request& request) {
  const auto bad_level = [](const pb::RoomSettings& settings) {
    return !pb::BotLevel_IsValid(settings.bot_level());
  };
  if (request.has_turn())
    return request.turn().direction() < pb::DIRECTION_UP || request.turn().direction() > pb::DIRECTION_LEFT;
  return (request.has_join() && bad_level(request.join().settings())) ||
         (request.has_configure() && bad_level(request.configure().settings()));
}

}  // namespace

ClientSession::ClientSession(Shard& station, ConnectionId id, std::shared_ptr<Transport> transport,
                             Admission::Pass pass)
    : transport_(std::move(transport)),
      station_(station),
      id_(id),
      silent_at_(station.now() + kHelloLimit),
      pass_(std::move(pass)) {}

void ClientSession::received(std::string_view bytes) {
  thread_local Request request;
  station_.metrics().bytes_received.add(std::ssize(bytes));
  reader_.feed(bytes);
  for (std::string_view payload; transport_;) {
    const std::size_t limit = greeted_ ? kMaxClientFrameBytes : kMaxHelloBytes;
    const Framing framing = reader_.next(limit, payload);
    if (framing == Framing::Partial) return;
    if (framing == Framing::TooLarge) {
      return refuse(RejectReason::Malformed, pb::ERROR_CODE_FRAME_TOO_LARGE,
                    fmt::format("That frame is over the limit of {} bytes.", limit));
    }
    if (!parse(payload, request) || request.body_case() == Request::BODY_NOT_SET) {
      return refuse(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                    "That frame is not a Snakepit request.");
    }
    if (has_unknown_enum(request))
      return refuse(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                    "That request holds an unknown enum value.");
    if (!afford(request, payload.size())) {
      return refuse(RejectReason::Flood, pb::ERROR_CODE_FLOOD,
                    fmt::format("Too many requests: the limit is {} a second.",
                                station_.node().policy().limits.requests_per_second));
    }
    handle(request);
  }
}

void ClientSession::drained() {
  if (!std::exchange(behind_since_, std::nullopt) || !needs_sync_ || !room_) return;
  Request resync;
  resync.mutable_resync();
  station_.request(*room_, subscriber(), resync);
}

void ClientSession::hung_up() {
  if (reader_.mid_frame())
    return refuse(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                  "The connection ended in the middle of a frame.");
  close();
}

void ClientSession::deliver(std::uint64_t visit, DeliveryKind parcel, std::string_view bytes) {
  if (visit != visit_ || !transport_) return;
  if (parcel == DeliveryKind::Eviction) {
    visit_ = 0;
    room_.reset();
  }
  if (parcel == DeliveryKind::Eviction || parcel == DeliveryKind::Reply) return reply(bytes);
  if (!behind_since_ && transport_->backlog() > kStreamBacklogBytes) behind_since_ = station_.now();
  needs_sync_ = behind_since_ || (needs_sync_ && parcel == DeliveryKind::Stream);
  if (needs_sync_) return;
  send(bytes);
  // A contest may tick thousands of times a second, and wants an answer to each.
  spent_until_ -= 2 * station_.request_cost();
}

void ClientSession::reply(std::string_view frames) {
  if (!transport_) return;
  if (transport_->backlog() > kMaxBacklogBytes)
    return refuse(RejectReason::Timeout, pb::ERROR_CODE_TIMEOUT, "You are not reading what you ask for.");
  send(frames);
}

void ClientSession::prefetch_transport() const {
  constexpr std::size_t kBytesThatSendReads = 128;
  if (transport_) prefetch(reinterpret_cast<const char*>(transport_.get()), kBytesThatSendReads);
}

void ClientSession::check_deadlines(Time now) {
  if (now >= silent_at_) {
    refuse(RejectReason::Timeout, pb::ERROR_CODE_TIMEOUT,
           greeted_ ? "Nothing came from you for 12 seconds." : "No hello came within 5 seconds.");
  } else if (behind_since_ && now - *behind_since_ >= kBehindLimit) {
    refuse(RejectReason::Timeout, pb::ERROR_CODE_TIMEOUT, "You fell too far behind in reading the game.");
  } else if (awaiting_ && station_.node().cluster() != nullptr) {
    // Its pings wait behind the answer, and it would take the silence for a dead node.
    tell_of_stall();
  }
}

void ClientSession::dismiss(const Error& refusal) {
  if (!transport_) return;
  const bool routine =
      refusal.code == pb::ERROR_CODE_SHUTTING_DOWN || refusal.store_away || !station_.may_log();
  spdlog::log(routine ? spdlog::level::debug : spdlog::level::info, "closing {}: {}", transport_->peer(),
              printable(refusal.message));
  send(error_frame(refusal, ErrorEffect::Closed));
  close();
}

void ClientSession::expel(const Error& refusal) {
  leave(LeaveReason::Quit);
  dismiss(refusal);
}

void ClientSession::tell_of_stall() {
  if (!greeted_) return;
  pb::ServerMessage message;
  message.mutable_stall()->set_stalled(station_.stalled());
  reply(frame(message));
}

void ClientSession::named(const std::variant<std::string, Error>& outcome) {
  if (const auto* refusal = std::get_if<Error>(&outcome)) return dismiss(*refusal);
  name_ = std::get<std::string>(outcome);
  if (const auto ban = awaiting_ ? station_.node().gate().check_ban(name_) : std::nullopt)
    return dismiss(*ban);
  spdlog::debug("{} is {}", transport_->peer(), name_.empty() ? "a nameless spectator" : name_);
  reply(station_.node().welcome_frame(name_));
  if (station_.stalled()) tell_of_stall();
  resume();
}

void ClientSession::entered(const std::variant<RoomAddress, Error>& outcome) {
  if (const auto* refusal = std::get_if<Error>(&outcome)) {
    if (refusal->code == pb::ERROR_CODE_SHUTTING_DOWN || refusal->store_away) return dismiss(*refusal);
    visit_ = 0;
    reply(error_frame(*refusal, ErrorEffect::Outside));
  } else if (visit_ != 0) {
    room_ = std::get<RoomAddress>(outcome);
  }
  resume();
}

void ClientSession::redirected(const std::string& address) {
  visit_ = 0;
  pb::ServerMessage message;
  message.mutable_redirect()->set_address(address);
  reply(frame(message));
  resume();
}

void ClientSession::answered(std::string_view frames) {
  --questions_out_;
  reply(frames);
}

void ClientSession::refuse(RejectReason cause, pb::ErrorCode code, std::string sentence) {
  dismiss(station_.node().gate().refuse(cause, code, std::move(sentence)));
}

void ClientSession::send(std::string_view bytes) {
  station_.metrics().bytes_sent.add(std::ssize(bytes));
  transport_->send(bytes);
}

bool ClientSession::afford(const Request& request, std::size_t bytes) {
  const Time now = station_.now();
  silent_at_ = now + kSilenceLimit;
  spent_until_ = std::max(spent_until_, now) +
                 station_.request_cost() * (weight_of(request) + static_cast<int>(bytes / kBytesForEachCost));
  return spent_until_ <= now + std::max(kBurst, kLeastBurst * station_.request_cost());
}

void ClientSession::handle(const Request& request) {
  if (awaiting_) return waiting_.push_back(request);
  if (greeted_ == request.has_hello()) {
    return refuse(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER,
                  greeted_ ? "You have said hello already." : "The first message must be a hello.");
  }
  switch (request.body_case()) {
    case Request::kHello: return hello(request.hello());
    case Request::kJoin: return join(request.join());
    case Request::kLeave: return leave(LeaveReason::Quit);
    case Request::kPing: {
      pb::ServerMessage message;
      message.mutable_pong()->set_echo(request.ping().echo());
      message.mutable_pong()->set_server_us(micros_of(station_.now()));
      return reply(frame(message));
    }
    case Request::kListRooms:
    case Request::kGetLeaderboard:
    case Request::kListReplays:
    case Request::kGetReplay: return ask(request);
    default:
      // A request may cross the message that put its sender out of the room, so that is no fault.
      if (room_ && request.has_configure()) {
        if (const auto refusal = station_.node().gate().spend(caller(), Quota::NewRooms, station_.now()))
          return reply(error_frame(*refusal, ErrorEffect::Stays));
      }
      if (room_) return station_.request(*room_, subscriber(), request);
      if (!ever_joined_)
        refuse(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER, "Join a room before you send that.");
  }
}

void ClientSession::hello(const pb::Hello& hello) {
  greeted_ = true;
  if (hello.version() != kProtocolVersion) {
    return refuse(RejectReason::Malformed, pb::ERROR_CODE_WRONG_VERSION,
                  fmt::format("This server speaks protocol version {}, not {}. Use a client that matches it.",
                              kProtocolVersion, hello.version()));
  }
  if (hello.kind() < pb::PLAYER_KIND_UNSPECIFIED || hello.kind() > pb::PLAYER_KIND_LOAD) {
    return refuse(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                  "A client cannot be that kind of player.");
  }
  Server& node = station_.node();
  std::optional<Error> refusal = node.gate().greet(pass_, hello, station_.now());
  if (!refusal && node.cluster() != nullptr) refusal = node.cluster()->closed_door(station_.now());
  if (refusal) return dismiss(*refusal);
  if (hello.kind() != pb::PLAYER_KIND_UNSPECIFIED) kind_ = static_cast<PlayerKind>(hello.kind());
  if (kind_ == PlayerKind::Load) return named(fmt::format("load-{}", id_.serial));
  if (hello.name().empty()) return named(std::string());
  const CheckedName checked = check_name(hello.name(), kPlayerNameLimit);
  if (!checked.problem.empty())
    return refuse(RejectReason::Name, pb::ERROR_CODE_BAD_NAME, "The name " + checked.problem);
  if (hello.secret().size() < 16 || hello.secret().size() > 64) {
    return refuse(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                  "A name needs a secret of 16 to 64 bytes.");
  }
  awaiting_ = true;
  node.claim(id_, {checked.name, digest(hello.secret())}, caller());
}

void ClientSession::join(const pb::Join& join) {
  if (visit_ != 0)
    return refuse(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER,
                  "Leave your room before you join another.");
  ever_joined_ = true;
  if (name_.empty() && !join.watch()) {
    return reply(
        error_frame({pb::ERROR_CODE_NOT_ALLOWED, "Say hello with a name to play."}, ErrorEffect::Outside));
  }
  visit_ = station_.next_serial();
  awaiting_ = true;
  Server& node = station_.node();
  node.in_lobby(
      [&node, errand = JoinRequest{id_,
                                   join,
                                   {subscriber(), name_, kind_, join.watch(), join.token()},
                                   caller(),
                                   station_.now()}]() mutable { node.lobby().join(std::move(errand)); });
}

void ClientSession::ask(const Request& question) {
  if (question.get_leaderboard().mode().size() > kMaxModeBytes ||
      question.list_replays().room().size() > 3 * kRoomNameLimit.bytes) {
    return reply(error_frame({pb::ERROR_CODE_BAD_SETTINGS, "No mode or room has a name that long."},
                             ErrorEffect::Stays));
  }
  if (questions_out_ >= kMaxQuestionsOut) {
    return reply(
        error_frame({pb::ERROR_CODE_UNAVAILABLE, "The server is still working on your earlier requests."},
                    ErrorEffect::Stays));
  }
  Server& node = station_.node();
  if (question.has_get_replay()) {
    if (const auto refusal = node.gate().spend(caller(), Quota::Downloads, station_.now(), kReplayPieceBytes))
      return reply(error_frame(*refusal, ErrorEffect::Stays));
  }
  ++questions_out_;
  node.ask(question, name_, [&node, id = id_](const pb::ServerMessage& answer) {
    node.tell(id, [frames = frame(answer)](ClientSession& guest) { guest.answered(frames); });
  });
}

void ClientSession::leave(LeaveReason how) {
  if (room_) station_.exit(*room_, subscriber(), how);
  room_.reset();
  visit_ = 0;
}

void ClientSession::resume() {
  awaiting_ = false;
  for (const Request& request : std::exchange(waiting_, {})) {
    if (transport_) handle(request);
  }
}

void ClientSession::close() {
  if (!transport_) return;
  std::exchange(transport_, nullptr)->close();
  leave(LeaveReason::Dropped);
  station_.forget(id_.slot);
}

}  // namespace snakepit::server
