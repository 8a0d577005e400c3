#include "client/session/session.hpp"

#include <algorithm>
#include <utility>

#include "common/base/text.hpp"
#include "common/protocol/convert.hpp"
#include "common/protocol/name_proof.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kPingPeriod = Seconds(1);
constexpr Duration kFirstPingsPeriod = Millis(200);  // Until the clock has settled.
constexpr Duration kIdleBeforePing = Seconds(3);
constexpr std::size_t kMaxProblemBytes = 400;
constexpr std::uint64_t kMaxServerMicros = std::uint64_t{1} << 52;

}  // namespace

Session::Session(Identity identity, SessionOptions options)
    : options_(std::move(options)), login_(std::move(identity)) {}

void Session::join(const pb::Join& request) {
  leave();
  room_.join(request);
  send_join();
}

void Session::leave() {
  if (room_.wants_room()) {
    pb::ClientMessage message;
    message.mutable_leave();
    transmit(message);
    room_.leave();
  }
  finish_join();
}

void Session::turn(Direction direction, Tick not_before) {
  const SnakeView* own = snake();
  if (own == nullptr || link_ != Link::Online) return;
  pb::ClientMessage message;
  message.mutable_turn()->set_direction(to_wire(direction));
  message.mutable_turn()->set_not_before(not_before);
  transmit(message);
  const bool moving = own->state == SnakeState::Alive && !own->entranced;
  turns_.add({direction, connection_.last_sent, moving ? std::max(not_before, view_.tick + 1) : 0}, view_,
             *own);
}

void Session::aim(Direction direction, Tick tick) {
  pb::ClientMessage message;
  message.mutable_turn()->set_direction(to_wire(direction));
  message.mutable_turn()->set_tick(tick);
  if (seat()) send(message);
}

void Session::respawn() {
  pb::ClientMessage message;
  message.mutable_respawn();
  if (seat()) send(message);
}

void Session::send(const pb::ClientMessage& message) {
  if (link_ != Link::Online) return;
  if (message.has_account()) {
    pb::ClientMessage request = message;
    login_.sign(*request.mutable_account());
    // Its signature holds on this connection only, so it is never sent again.
    return transmit(requests_.add(request, false));
  }
  // These are frequent, and are of no use once late.
  const bool untracked =
      message.has_turn() || message.has_ping() || message.has_respawn() || message.has_shout();
  transmit(untracked ? message : requests_.add(message, room_.awaits_answer()));
}

std::optional<SeatId> Session::seat() const {
  const std::optional<SeatId> own = room_.seat();
  return own && *own < view_.snakes.size() ? own : std::nullopt;
}

bool Session::may(pb::Action action) const {
  const auto& actions = permissions_.actions();
  return in_room() && std::find(actions.begin(), actions.end(), action) != actions.end();
}

std::optional<Lag> Session::lag() const {
  return link_ == Link::Online && !stalled() ? lag_.lag(view_, server_clock_, now()) : std::nullopt;
}

Duration Session::keep_alive_period() const {
  return options_.steady_pings || reconnect_.clustered() ? Millis(500) : Millis(1600);
}

void Session::opened(std::function<void(std::string_view)> write, const std::string& dialled_host) {
  connection_ = {.write = std::move(write), .last_received = now()};
  reader_ = {};
  server_clock_ = {};
  connection_.last_sent = connection_.last_received;
  connection_.write(
      frame(login_.begin(dialled_host.empty() ? address().host : dialled_host, options_.heartbeats)));
  if (can_transmit()) send_opening_requests();
}

// They wait for the Challenge, so that the first ping measures one round trip and not two.
void Session::send_opening_requests() {
  ping();
  if (room_.wants_room()) send_join();
  for (const pb::ClientMessage& request : requests_.to_resend()) transmit(request);
}

bool Session::received(std::string_view bytes) {
  connection_.last_received = now();
  reader_.feed(bytes);
  for (std::string_view payload; connection_.close_reason == CloseReason::None;) {
    const Framing framing = reader_.next(kMaxServerFrameBytes, payload);
    if (framing == Framing::Partial) return true;
    // A local, not a member: freeing it a tick later, from cold memory, is slow with thousands of sessions.
    pb::ServerMessage message;
    if (framing == Framing::Whole && parse(payload, message)) {
      const std::size_t prefix_bytes = payload.size() < 1U << 7 ? 1 : payload.size() < 1U << 14 ? 2 : 3;
      handle(message, prefix_bytes + payload.size());
    } else {
      // Another service may now have a stopped node's address.
      const bool try_others = reconnect_.clustered() && link_ == Link::Reconnecting;
      fail("What answers there is not a Snakepit server. Check the address and port.",
           try_others ? CloseReason::Retry : CloseReason::Fatal);
    }
  }
  return false;
}

bool Session::keep_alive() {
  if (!connection_.write) return true;
  const Time time = now();
  const Duration silence = time - connection_.last_received;
  if (reconnect_.timed_out(silence, login_.state() == Login::State::Done, time)) {
    fail("The server has stopped answering.", CloseReason::Retry);
    return false;
  }
  const bool idle =
      silence >= reconnect_.silence_before_ping() || time - connection_.last_sent >= kIdleBeforePing;
  const Duration period = options_.steady_pings && !server_clock_.settled() ? kFirstPingsPeriod : kPingPeriod;
  if (can_transmit() && (options_.steady_pings || idle) && time - connection_.last_ping >= period) ping();
  return true;
}

std::optional<Duration> Session::closed(std::string_view why) {
  const CloseReason reason = std::exchange(connection_, {}).close_reason;
  turns_.clear();
  login_.on_disconnect();
  room_.on_disconnect();
  if (reason == CloseReason::Redirect) return reconnect_.redirect_delay();
  if (reason == CloseReason::NewHello) return Duration::zero();

  reconnect_.reset_redirects();
  if (!room_.wants_room() || room_.request().redirects() == 0) requests_.clear();
  if (link_ == Link::Online) reconnect_.begin_outage(now());
  const bool gives_up = reason != CloseReason::Fatal && link_ == Link::Reconnecting &&
                        reconnect_.outage_length(now()) >= options_.give_up_after;
  if (reason == CloseReason::None && (link_ != Link::Reconnecting || gives_up)) problem_ = printable(why);
  if (gives_up) problem_.insert(0, "The server did not come back. ");
  if (gives_up || reason == CloseReason::Fatal || link_ == Link::Connecting || link_ == Link::Ended) {
    set_link(Link::Ended);
    return std::nullopt;
  }
  const Duration delay = reconnect_.next_attempt(now(), problem_code_ == pb::ERROR_CODE_SHUTTING_DOWN);
  set_link(Link::Reconnecting);
  return delay;
}

void Session::handle(const pb::ServerMessage& message, std::size_t frame_bytes) {
  if (is_superseded(message)) return;
  if (message.error().outside() && !message.error().closing() && room_.fall_back_to_name(message.error()))
    return send_join();
  Arrival arrival{.at = connection_.last_received, .bytes = frame_bytes};
  if (message.request_id() != 0) arrival.request = requests_.take(message.request_id());
  switch (message.body_case()) {
    case pb::ServerMessage::kChallenge: handle_challenge(message.challenge()); break;
    case pb::ServerMessage::kWelcome: handle_welcome(message.welcome()); break;
    case pb::ServerMessage::kIdentity: login_.on_identity(message.identity()); break;
    case pb::ServerMessage::kPermissions: permissions_ = message.permissions(); break;
    case pb::ServerMessage::kNodes: set_nodes(message.nodes().addresses()); break;
    case pb::ServerMessage::kPong: handle_pong(message.pong()); break;
    case pb::ServerMessage::kJoined: handle_joined(message.joined()); break;
    case pb::ServerMessage::kInvite: room_.on_invite(message.invite()); break;
    case pb::ServerMessage::kRedirect: handle_redirect(message.redirect()); break;
    case pb::ServerMessage::kError: handle_error(message.error()); break;
    case pb::ServerMessage::kStall:
      connection_.stalled = message.stall().stalled();
      if (connection_.stalled) reconnect_.extend_outage(arrival.at);
      break;
    default:
      if (in_room()) handle_stream(message, arrival);
  }
  if (on_message) on_message(message, arrival);
}

// True for a reply to a superseded Join, and for a removal from the room that was left for the present Join.
bool Session::is_superseded(const pb::ServerMessage& message) const {
  const pb::Error& error = message.error();
  if (error.closing() || !(message.has_joined() || message.has_redirect() || error.outside())) return false;
  if (message.request_id() != 0) return message.request_id() != connection_.join_id;
  return room_.state() == RoomMembership::State::Joining &&
         (error.code() == pb::ERROR_CODE_KICKED || error.code() == pb::ERROR_CODE_SEAT_MOVED);
}

void Session::handle_challenge(const pb::Challenge& challenge) {
  if (login_.state() != Login::State::AwaitingChallenge || challenge.nonce().size() != kNonceBytes) return;
  transmit(login_.answer(challenge));
  send_opening_requests();
}

void Session::handle_welcome(const pb::Welcome& welcome) {
  const bool unchallenged = login_.state() == Login::State::AwaitingChallenge;
  login_.on_welcome(welcome);
  if (unchallenged) send_opening_requests();
  set_nodes(welcome.nodes());
  // This node may only redirect to the dead one, so the outage lasts until the Join is answered.
  if (!(reconnect_.clustered() && room_.awaits_answer() && link_ == Link::Reconnecting))
    set_link(Link::Online);
}

void Session::set_nodes(const google::protobuf::RepeatedPtrField<std::string>& addresses) {
  reconnect_.set_nodes(node_addresses({addresses.begin(), addresses.end()}), connection_.last_received);
}

void Session::handle_pong(const pb::Pong& pong) {
  if (pong.echo() > micros_of(connection_.last_received) || pong.server_us() >= kMaxServerMicros) return;
  server_clock_.add(Time(Micros(pong.echo())), Micros(pong.server_us()), connection_.last_received);
}

void Session::handle_joined(const pb::Joined& joined) {
  if (!room_.wants_room()) return;
  if (!in_room()) {
    view_ = {};
    shown_tick_.reset();
  }
  view_.synced = false;
  permissions_.Clear();
  room_.on_joined(joined);
  finish_join();
}

void Session::handle_redirect(const pb::Redirect& redirect) {
  if (!room_.awaits_answer()) return;
  const std::optional<Address> node = node_address(redirect.address());
  if (!node)
    return fail("The server sent you on to something that is not an address. Tell its host.",
                CloseReason::Fatal);
  if (!reconnect_.follow_redirect(*node)) {
    return fail("The server's nodes keep sending you on to each other. Try again, or tell its host.",
                CloseReason::Fatal);
  }
  room_.on_redirect();
  connection_.close_reason = CloseReason::Redirect;
}

void Session::handle_error(const pb::Error& error) {
  if (error.outside()) {
    room_.leave();
    finish_join();
  }
  if (!error.closing()) return;
  if (login_.on_refused(error.code(), reconnect_.endpoints().first())) {
    connection_.close_reason = CloseReason::NewHello;
    return;
  }
  problem_code_ = error.code();
  if (error.store_away()) reconnect_.extend_outage(connection_.last_received);
  const bool temporary = error.code() == pb::ERROR_CODE_SHUTTING_DOWN ||
                         error.code() == pb::ERROR_CODE_TIMEOUT || error.code() == pb::ERROR_CODE_UNAVAILABLE;
  fail(error.message(), temporary ? CloseReason::Retry : CloseReason::Fatal);
}

void Session::handle_stream(const pb::ServerMessage& message, Arrival& arrival) {
  arrival.applied = apply(view_, message);
  if (message.has_room()) room_.on_state(message.room());
  if (message.has_delta() || message.has_keyframe()) answer_snapshot();
  if (arrival.applied == Applied::Desync) {
    pb::ClientMessage request;
    request.mutable_resync();
    transmit(request);
  } else if (arrival.applied == Applied::Delta || arrival.applied == Applied::Keyframe) {
    arrival.new_tick = std::exchange(shown_tick_, view_.tick) != view_.tick;
    if (arrival.applied == Applied::Keyframe) turns_.clear();
    const TurnOutcome outcome = turns_.confirm(view_, seat(), server_clock_.round_trip(), arrival.at);
    arrival.turn_latency = outcome.latency;
    if (arrival.applied == Applied::Delta) lag_.on_delta(view_, server_clock_, outcome.late, arrival.at);
  }
}

// The Join was accepted, refused or withdrawn.
void Session::finish_join() {
  reconnect_.reset_redirects();
  requests_.on_join_answered();
  if (login_.state() == Login::State::Done) set_link(Link::Online);
}

bool Session::can_transmit() const {
  return connection_.write && login_.state() != Login::State::AwaitingChallenge;
}

void Session::transmit(const pb::ClientMessage& message) {
  connection_.last_sent = now();
  if (can_transmit()) connection_.write(frame(message));
}

void Session::send_join() {
  pb::ClientMessage message;
  *message.mutable_join() = room_.request();
  connection_.join_id = requests_.next_id();
  message.set_request_id(connection_.join_id);
  transmit(message);
}

void Session::ping() {
  connection_.last_ping = now();
  pb::ClientMessage message;
  message.mutable_ping()->set_echo(micros_of(connection_.last_ping));
  transmit(message);
}

void Session::answer_snapshot() {
  if (!options_.heartbeats || !room_.seat() || now() - connection_.last_sent < kHeartbeatPeriod) return;
  pb::ClientMessage message;
  message.mutable_heartbeat();
  transmit(message);
}

void Session::fail(std::string_view why, CloseReason reason) {
  problem_ = printable(why.substr(0, kMaxProblemBytes));
  connection_.close_reason = reason;
}

void Session::set_link(Link link) {
  if (link == Link::Online) {
    problem_.clear();
    problem_code_ = pb::ERROR_CODE_UNSPECIFIED;
    reconnect_.end_outage();
  }
  if (std::exchange(link_, link) != link && on_link) on_link();
}

}  // namespace snakepit::client
