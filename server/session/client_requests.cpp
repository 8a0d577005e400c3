// The part of ClientSession that answers requests.
#include <spdlog/spdlog.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "server/runtime/chat_mac.hpp"
#include "server/session/client_session.hpp"
#include "server/session/session_table.hpp"

namespace snakepit::server {
namespace {

constexpr int kMaxQueriesInFlight = 32;
constexpr std::size_t kMaxModeBytes = 32;
constexpr Seconds kDeviceCodeLifetime = std::chrono::minutes(10);

bool needs_newer_server(const pb::ClientMessage& request) {
  const pb::RoomSettings& settings =
      request.has_join() ? request.join().settings() : request.configure().settings();
  return request.body_case() == pb::ClientMessage::BODY_NOT_SET ||
         !pb::BotLevel_IsValid(settings.bot_level());
}

pb::ServerMessage answer_with(const NamedPlayer& player) {
  pb::ServerMessage message;
  message.mutable_identity()->set_player(player.id);
  message.mutable_identity()->set_name(player.name);
  return message;
}

pb::ServerMessage answer_with(const pb::Code& code) {
  pb::ServerMessage message;
  *message.mutable_code() = code;
  return message;
}

pb::ServerMessage answer_with(const pb::Notice& notice) {
  pb::ServerMessage message;
  *message.mutable_notice() = notice;
  return message;
}

// Sends the outcome of a request to Accounts.
auto answering(std::uint32_t request_id) {
  return [request_id](ClientSession& session, const auto& outcome) {
    const auto* error = std::get_if<Error>(&outcome);
    pb::ServerMessage message = error != nullptr ? error_message(*error) : answer_with(std::get<0>(outcome));
    message.set_request_id(request_id);
    session.notify(message);
  };
}

}  // namespace

void ClientSession::dispatch(const pb::ClientMessage& request) {
  const std::uint32_t id = request.request_id();
  if (needs_newer_server(request)) {
    return reply(error_frame(unknown_request(),
                             request.has_join() && is<InLobby>() ? ErrorEffect::Outside : ErrorEffect::Stays,
                             id));
  }
  switch (request.body_case()) {
    case pb::ClientMessage::kHello: return hello(request.hello(), id);
    case pb::ClientMessage::kProof:
      return reject(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER, "No challenge asked for a proof.");
    case pb::ClientMessage::kAccount: return change_account(request.account(), id);
    case pb::ClientMessage::kReport: return report(request.report(), id);
    case pb::ClientMessage::kJoin: return join(request.join(), id);
    case pb::ClientMessage::kLeave: return leave(LeaveReason::Quit);
    case pb::ClientMessage::kPing: {
      pb::ServerMessage message;
      message.mutable_pong()->set_echo(request.ping().echo());
      message.mutable_pong()->set_server_us(micros_of(table_.now()));
      return reply(std::move(message), id);
    }
    case pb::ClientMessage::kLeague:
    case pb::ClientMessage::kMaps:
    case pb::ClientMessage::kListRooms:
    case pb::ClientMessage::kGetLeaderboard:
    case pb::ClientMessage::kListReplays:
    case pb::ClientMessage::kGetReplay: return query(request);
    default: return forward_to_room(request);
  }
}

template <typename Value, typename Then>
Accounts::Done<Value> ClientSession::after_accounts(Then then) {
  awaits_accounts_ = true;
  return [&table = table_, id = id_, then = std::move(then)](const Accounts::Outcome<Value>& outcome) {
    table.post_to(id, [then, outcome](ClientSession& session) {
      session.awaits_accounts_ = false;
      then(session, outcome);
      session.handle_queued();
    });
  };
}

// Signing in.

void ClientSession::hello(const pb::Hello& hello, std::uint32_t request_id) {
  if (const std::optional<LoginRefusal> refusal = check_hello(hello))
    return reject(refusal->reason, refusal->code, refusal->message);
  std::optional<Error> error = table_.admission().check_hello(slot_, hello, table_.now());
  if (!error) error = table_.backend().check_available(table_.now());
  if (error) return disconnect(*error);
  if (hello.kind() != pb::PLAYER_KIND_UNSPECIFIED) kind_ = hello.kind();
  offers_heartbeats_ = hello.heartbeats();
  if (kind_ == pb::PLAYER_KIND_LOAD)
    return welcome_unstored({secret_seed() >> 1 | 1, fmt::format("load-{}", id_.serial)}, request_id);
  if (hello.name().empty()) return welcome({}, request_id);
  const bool challenged = std::get<AwaitingHello>(state_).challenged;
  key_.set_public_key(hello.public_key());
  state_ = AwaitingProof{request_id, std::make_unique<pb::Hello>(hello)};
  timeout_at_ = table_.now() + kHelloTimeout;
  if (!challenged) challenge(request_id);
}

void ClientSession::challenge(std::uint32_t request_id) {
  key_.draw_nonce();
  pb::ServerMessage message;
  message.mutable_challenge()->set_nonce(std::string(key_.nonce()));
  reply(std::move(message), request_id);
}

void ClientSession::verify(const pb::Proof& proof) {
  const AwaitingProof& awaited = std::get<AwaitingProof>(state_);
  auto verified = key_.verify(*awaited.hello, proof, table_.admission().public_names());
  if (const auto* refusal = std::get_if<LoginRefusal>(&verified))
    return reject(refusal->reason, refusal->code, refusal->message);
  auto& request = std::get<SignIn>(verified);
  request.client = address();
  const auto on_signed_in = [hello_id = awaited.hello_id](ClientSession& session,
                                                          const Accounts::Outcome<NamedPlayer>& outcome) {
    session.current_request_id_ = hello_id;
    if (const auto* error = std::get_if<Error>(&outcome)) return session.disconnect(*error);
    // The Hello may have had an earlier name, or a ban may have come meanwhile.
    const auto& player = std::get<NamedPlayer>(outcome);
    if (const std::optional<Error> banned = session.table_.admission().check_ban(player.name))
      return session.disconnect(*banned);
    session.welcome(player, hello_id);
  };
  state_ = SigningIn{};
  table_.accounts().sign_in(std::move(request), after_accounts<NamedPlayer>(on_signed_in));
}

void ClientSession::welcome(NamedPlayer player, std::uint32_t hello_id) {
  player_ = std::move(player);
  state_ = InLobby{};
  spdlog::debug("{} is {}", transport_->peer(), player_.name.empty() ? "a nameless spectator" : player_.name);
  pb::ServerMessage message;
  pb::Welcome& welcome = *message.mutable_welcome() = table_.welcome();
  welcome.set_name(player_.name);
  welcome.set_player(player_.id);
  if (is_loopback(address().key)) welcome.set_link(table_.link_for_loopback());
  reply(std::move(message), hello_id);
  if (table_.stall().stall().stalled()) notify(table_.stall());
  if (const std::optional<pb::ServerMessage> notice = table_.restart_notice()) notify(*notice);
}

void ClientSession::welcome_unstored(NamedPlayer player, std::uint32_t hello_id) {
  kind_ = pb::PLAYER_KIND_LOAD;
  welcome(std::move(player), hello_id);
}

void ClientSession::change_account(const pb::Account& request, std::uint32_t request_id) {
  if (player_.id == 0 || kind_ == pb::PLAYER_KIND_LOAD)
    return reply(error_frame({pb::ERROR_CODE_NOT_ALLOWED, "Say hello with a name first."}, ErrorEffect::Stays,
                             request_id));
  if (!key_.has_signed(request))
    return reject(RejectReason::Malformed, pb::ERROR_CODE_MALFORMED,
                  "That request does not match your public key.");
  const auto answer = answering(request_id);
  if (const auto error = request.has_redeem()
                             ? std::nullopt
                             : table_.admission().charge_account_change(player_.id, table_.now()))
    return reply(error_frame(*error, ErrorEffect::Stays, request_id));
  Accounts& accounts = table_.accounts();
  if (request.has_rename())
    return accounts.rename(player_.id, request.rename(), after_accounts<NamedPlayer>(answer));
  if (request.has_redeem())
    return accounts.redeem(request.redeem(), std::string(key_.public_key()), player_.id, address(),
                           after_accounts<NamedPlayer>(answer));
  if (request.has_new_code())
    return accounts.new_code(player_.id, kDeviceCodeLifetime, after_accounts<pb::Code>(answer));
  reply(error_frame(unknown_request(), ErrorEffect::Stays, request_id));
}

void ClientSession::report(const pb::Report& request, std::uint32_t request_id) {
  std::optional<Error> error;
  if (player_.id == 0 || kind_ == pb::PLAYER_KIND_LOAD) {
    error = {pb::ERROR_CODE_NOT_ALLOWED, "Choose a name before you report someone."};
  } else if (request.name().size() > kPlayerNameLimit.bytes) {
    error = {pb::ERROR_CODE_NOT_ALLOWED, "No player has a name that long."};
  } else if (!request.line().empty() &&
             !same_secret(request.mac(), chat_mac(request.player(), request.line()))) {
    error = {pb::ERROR_CODE_NOT_ALLOWED, "That line is too old to report. Report the player instead."};
  } else {
    error = table_.admission().charge_account_change(player_.id, table_.now());
  }
  if (error) return reply(error_frame(*error, ErrorEffect::Stays, request_id));
  table_.accounts().report(request, player_.id, after_accounts<pb::Notice>(answering(request_id)));
}

void ClientSession::on_renamed(const NamedPlayer& player) {
  if (player.id == 0 || player.id != player_.id || player.name == player_.name) return;
  player_ = player;
  if (const auto* in_room = std::get_if<InRoom>(&state_)) table_.rooms().rename(in_room->room, player);
  notify(answer_with(player));
}

// Rooms and queries.

void ClientSession::join(const pb::Join& join, std::uint32_t request_id) {
  if (is<InRoom>())
    return reject(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER,
                  "Leave your room before you join another.");
  if (player_.name.empty() && !join.watch()) {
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
  const JoinRequest request{join,  request_id, subscriber(), player_,
                            kind_, address(),  table_.now(), on_result};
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
    heartbeats_.set_enabled(offers_heartbeats_ && !joining.request->join.watch());
    if (joining.request->player.name != player_.name) table_.rooms().rename(*room, player_);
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

void ClientSession::query(const pb::ClientMessage& request) {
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
  const auto done = [&table = table_, id = id_, request_id = request.request_id()](pb::ServerMessage answer) {
    answer.set_request_id(request_id);
    table.post_to(id, [frames = frame(answer)](ClientSession& session) {
      --session.queries_in_flight_;
      session.reply(frames);
    });
  };
  if (request.has_league()) return ask_leagues(request.league(), done);
  if (request.has_maps()) return ask_maps(request.maps(), done);
  table_.backend().query(request, player_.id, done);
}

void ClientSession::ask_maps(const std::string& request, QueryCallback done) {
  const auto* in_room = std::get_if<InRoom>(&state_);
  table_.maps().ask(request,
                    {kind_ == pb::PLAYER_KIND_LOAD ? 0 : player_.id, address(),
                     in_room != nullptr ? std::optional(in_room->room) : std::nullopt, table_.now()},
                    std::move(done));
}

void ClientSession::ask_leagues(const std::string& request, QueryCallback done) {
  if (table_.leagues() == nullptr) return done(error_message(unknown_request()));
  const auto notify = [&table = table_, id = id_](pb::ServerMessage message) {
    table.post_to(id, [message = std::move(message)](ClientSession& session) { session.notify(message); });
  };
  table_.leagues()->ask(request, {kind_ == pb::PLAYER_KIND_LOAD ? NamedPlayer{} : player_, address(), notify},
                        std::move(done));
}

void ClientSession::forward_to_room(const pb::ClientMessage& request) {
  if (const auto* lobby = std::get_if<InLobby>(&state_)) {
    if (!lobby->has_joined)
      reject(RejectReason::Malformed, pb::ERROR_CODE_OUT_OF_ORDER, "Join a room before you send that.");
    return;
  }
  if (request.has_configure()) {
    if (const auto error = table_.admission().spend(address(), Quota::NewRooms, table_.now()))
      return reply(error_frame(*error, ErrorEffect::Stays, request.request_id()));
  }
  if (request.moderate().has_rename()) return forward_rename(request);
  table_.rooms().request(std::get<InRoom>(state_).room, subscriber(), request);
}

// A room cannot look up who owns a name, so the request brings the answer.
void ClientSession::forward_rename(pb::ClientMessage request) {
  std::string name = check_name(request.moderate().rename(), kPlayerNameLimit).name;
  if (const std::optional<Error> error = table_.admission().check_words(name))
    return reply(error_frame(*error, ErrorEffect::Stays, request.request_id()));
  const auto forward = [request = std::move(request)](ClientSession& session,
                                                      const Accounts::Outcome<NamedPlayer>& owner) {
    if (const auto* error = std::get_if<Error>(&owner))
      return session.reply(error_frame(*error, ErrorEffect::Stays, request.request_id()));
    const auto* in_room = std::get_if<InRoom>(&session.state_);
    if (in_room == nullptr) return;
    pb::ClientMessage checked = request;
    checked.mutable_moderate()->set_name_owner(std::get<NamedPlayer>(owner).id);
    session.table_.rooms().request(in_room->room, session.subscriber(), checked);
  };
  table_.accounts().find(std::move(name), after_accounts<NamedPlayer>(forward));
}

}  // namespace snakepit::server
