#include "client/core/session.hpp"

#include "common/grid/random.hpp"
#include "common/grid/turn_queue.hpp"
#include "common/protocol/convert.hpp"
#include "common/protocol/text.hpp"

namespace snakepit {
namespace {

constexpr Duration kSteadyPingPeriod = Seconds(1);
constexpr Duration kIdleBeforePing = Seconds(3);
constexpr Duration kSilenceBeforeRedial = Seconds(8);
constexpr Duration kFirstRedial = Millis(100);
constexpr Duration kLongestRedial = Seconds(2);
constexpr std::size_t kMaxProblemBytes = 400;

}  // namespace

Session::Session(Identity identity, SessionOptions options)
    : identity_(std::move(identity)), options_(std::move(options)) {}

void Session::join(const pb::Join& request) {
  leave();
  wanted_ = request;
  if (!transmit_) return;
  if (std::exchange(left_, false)) {
    ping();
    stale_pongs_ = pongs_due_;
  }
  send_join();
}

void Session::leave() {
  if (wanted_) {
    pb::ClientMessage message;
    message.mutable_leave();
    transmit(message);
    left_ = true;
  }
  wanted_.reset();
  in_room_ = false;
}

void Session::turn(Direction direction) {
  const SnakeView* own = snake();
  if (own == nullptr || link_ != Link::Online) return;
  pb::ClientMessage message;
  message.mutable_turn()->set_direction(to_wire(direction));
  transmit(message);
  TurnQueue queue;
  for (const PendingTurn& pending : pending_turns_) queue.push(pending.direction, own->committed_heading());
  if (on_board(own->state) && pending_turns_.size() < TurnQueue::kCapacity &&
      queue.push(direction, own->committed_heading())) {
    pending_turns_.push_back({direction, last_sent_});
  }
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
  if (link_ == Link::Online) transmit(message);
}

std::optional<SeatId> Session::seat() const {
  return in_room_ && seat_ && *seat_ < view_.snakes.size() ? seat_ : std::nullopt;
}

void Session::opened(std::function<void(std::string_view)> transmit_bytes) {
  transmit_ = std::move(transmit_bytes);
  reader_ = {};
  server_clock_ = {};
  pongs_due_ = stale_pongs_ = 0;
  last_heard_ = now();
  pb::ClientMessage message;
  pb::Hello& hello = *message.mutable_hello();
  hello.set_version(kProtocolVersion);
  hello.set_name(identity_.name);
  hello.set_secret(identity_.secret);
  hello.set_kind(static_cast<pb::PlayerKind>(identity_.kind));
  transmit(message);
  ping();
  if (wanted_) send_join();
}

bool Session::received(std::string_view bytes) {
  last_heard_ = now();
  reader_.feed(bytes);
  std::string_view payload;
  for (;;) {
    const Framing framing = reader_.next(kMaxServerFrameBytes, payload);
    if (framing == Framing::Partial) return true;
    // Kept in the session, it would be freed a tick later, from cold memory: with thousands of sessions that
    // shows.
    pb::ServerMessage incoming;
    if (framing == Framing::TooLarge || !parse(payload, incoming)) {
      return fail("What answers there is not a Snakepit server. Check the address and port.", true);
    }
    const std::size_t prefix_bytes = payload.size() < 1U << 7 ? 1 : payload.size() < 1U << 14 ? 2 : 3;
    if (!take(incoming, prefix_bytes + payload.size())) return false;
  }
}

bool Session::keep_alive() {
  if (!transmit_) return true;
  const Time time = now();
  if (time - last_heard_ > kSilenceBeforeRedial) return fail("The server has stopped answering.", false);
  const bool idle = time - std::min(last_sent_, last_heard_) >= kIdleBeforePing;
  if ((options_.steady_pings || idle) && time - last_ping_ >= kSteadyPingPeriod) ping();
  return true;
}

std::optional<Duration> Session::closed(std::string_view why) {
  transmit_ = nullptr;
  pending_turns_.clear();
  if (link_ == Link::Online) {
    lost_at_ = now();
    redials_ = 0;
  }
  if (!std::exchange(failing_, false) && link_ != Link::Reconnecting) problem_ = printable(why);
  if (!final_ && link_ == Link::Reconnecting && now() - lost_at_ >= options_.give_up_after) {
    final_ = true;
    problem_ = "The server did not come back. " + printable(why);
  }
  if (final_ || link_ == Link::Connecting) {
    set_link(Link::Ended);
    return std::nullopt;
  }
  set_link(Link::Reconnecting);
  // Jitter keeps a restarted server's clients from all dialling at once.
  const Duration wait = std::min(kLongestRedial, kFirstRedial * (1 << std::min(redials_++, 5)));
  return wait * Random{static_cast<std::uint64_t>(now().time_since_epoch().count())}.between(50, 100) / 100;
}

bool Session::take(const pb::ServerMessage& incoming, std::size_t frame_bytes) {
  if (stale_pongs_ > 0 && (incoming.has_joined() || incoming.error().outside())) return true;
  Arrival arrival{.at = last_heard_, .bytes = frame_bytes};
  bool open = true;
  switch (incoming.body_case()) {
    case pb::ServerMessage::kWelcome:
      welcome_ = incoming.welcome();
      problem_.clear();
      problem_code_ = pb::ERROR_CODE_UNSPECIFIED;
      set_link(Link::Online);
      break;
    case pb::ServerMessage::kPong:
      pongs_due_ = std::max(pongs_due_ - 1, 0);
      stale_pongs_ = std::max(stale_pongs_ - 1, 0);
      if (incoming.pong().echo() <= micros_of(last_heard_) && incoming.pong().server_us() < std::uint64_t{1}
                                                                                                << 52) {
        server_clock_.add(Time(Micros(incoming.pong().echo())), Micros(incoming.pong().server_us()),
                          last_heard_);
      }
      break;
    case pb::ServerMessage::kJoined: take_joined(incoming.joined()); break;
    case pb::ServerMessage::kError: open = take_error(incoming.error()); break;
    default:
      if (in_room_) take_stream(incoming, arrival);
  }
  if (on_message) on_message(incoming, arrival);
  return open;
}

bool Session::take_error(const pb::Error& error) {
  if (error.outside()) {
    wanted_.reset();
    in_room_ = false;
  }
  if (!error.closing()) return true;
  problem_code_ = error.code();
  const bool passing = error.code() == pb::ERROR_CODE_SHUTTING_DOWN ||
                       error.code() == pb::ERROR_CODE_TIMEOUT || error.code() == pb::ERROR_CODE_UNAVAILABLE;
  return fail(error.message(), !passing);
}

void Session::take_joined(const pb::Joined& joined) {
  if (!wanted_) return;
  if (!in_room_) {
    view_ = {};
    shown_tick_.reset();
  }
  in_room_ = true;
  view_.synced = false;
  seat_ =
      joined.has_seat() && joined.seat() < kMaxSeats ? std::optional<SeatId>(joined.seat()) : std::nullopt;
  wanted_->set_room(joined.room());
  wanted_->set_token(joined.token());
}

void Session::take_stream(const pb::ServerMessage& incoming, Arrival& arrival) {
  arrival.applied = apply(view_, incoming);
  if (arrival.applied == Applied::Desync) {
    pb::ClientMessage message;
    message.mutable_resync();
    transmit(message);
  } else if (arrival.applied == Applied::Delta || arrival.applied == Applied::Keyframe) {
    arrival.new_tick = std::exchange(shown_tick_, view_.tick) != view_.tick;
    if (arrival.applied == Applied::Keyframe) pending_turns_.clear();
    arrival.turn_latency = settle_turns(arrival.at);
  }
}

std::optional<Duration> Session::settle_turns(Time at) {
  const SnakeView* own = snake();
  if (own == nullptr || !on_board(own->state)) pending_turns_.clear();
  if (own == nullptr || pending_turns_.empty() || own->entranced) return std::nullopt;
  const Duration waited = at - pending_turns_.front().sent_at;
  if (!view_.happened.moved.has(seat_.value_or(0))) return std::nullopt;
  if (pending_turns_.front().direction == own->heading) {
    pending_turns_.erase(pending_turns_.begin());
    return waited;
  }
  // The server's queue saw another heading than this one did, and dropped the turn.
  if (waited > 4 * view_.schedule.period + 2 * server_clock_.round_trip()) pending_turns_.clear();
  return std::nullopt;
}

void Session::transmit(const pb::ClientMessage& message) {
  if (!transmit_) return;
  last_sent_ = now();
  transmit_(frame(message));
}

void Session::send_join() {
  pb::ClientMessage message;
  *message.mutable_join() = wanted_.value_or(pb::Join{});
  transmit(message);
}

void Session::ping() {
  ++pongs_due_;
  last_ping_ = now();
  pb::ClientMessage message;
  message.mutable_ping()->set_echo(micros_of(last_ping_));
  transmit(message);
}

bool Session::fail(std::string_view why, bool final) {
  problem_ = printable(why.substr(0, kMaxProblemBytes));
  failing_ = true;
  final_ = final;
  return false;
}

void Session::set_link(Link link) {
  if (std::exchange(link_, link) != link && on_link) on_link();
}

}  // namespace snakepit
