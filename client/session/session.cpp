#include "client/session/session.hpp"

#include "common/base/text.hpp"
#include "common/engine/turn_queue.hpp"
#include "common/grid/random.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client {
namespace {

struct Timing {
  Duration quiet_before_ping;
  Duration silence_before_redial;
  Duration longest_redial;
};
constexpr Timing kHostTiming{Seconds(3), Seconds(8), Seconds(2)};
// A silent node has lost its rooms to another after 3 seconds.
constexpr Timing kClusterTiming{Seconds(1), Millis(3250), Millis(500)};

constexpr Duration kSteadyPingPeriod = Seconds(1);
constexpr Duration kIdleBeforePing = Seconds(3);
constexpr Duration kFirstRedial = Millis(100);
constexpr Duration kDialLimit = Seconds(5);
constexpr Duration kHurriedLimit = Millis(1500);  // A frozen node accepts connections and answers nothing.
constexpr Duration kHurryFor = Seconds(5);        // By then the cause is more likely a slow link or a crowd.
constexpr int kPromptHops = 3;
constexpr int kMaxHops = 8;
constexpr std::size_t kMaxUnanswered = 16;
constexpr std::size_t kMaxProblemBytes = 400;

// BODY_NOT_SET for a request that is not a question.
pb::ServerMessage::BodyCase answer_to(const pb::ClientMessage& request) {
  switch (request.body_case()) {
    case pb::ClientMessage::kListRooms: return pb::ServerMessage::kRooms;
    case pb::ClientMessage::kGetLeaderboard: return pb::ServerMessage::kLeaderboard;
    case pb::ClientMessage::kListReplays: return pb::ServerMessage::kReplays;
    case pb::ClientMessage::kGetReplay: return pb::ServerMessage::kReplayChunk;
    default: return pb::ServerMessage::BODY_NOT_SET;
  }
}

bool is_question(const pb::ClientMessage& request) {
  return answer_to(request) != pb::ServerMessage::BODY_NOT_SET;
}

}  // namespace

Session::Session(Identity identity, SessionOptions options)
    : identity_(std::move(identity)), options_(std::move(options)) {}

void Session::join(const pb::Join& request) {
  leave();
  wanted_ = request;
  joining_ = true;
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
  settle_join();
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
  if (link_ != Link::Online) return;
  if (clustered_ && (joining_ || is_question(message))) {
    if (unanswered_.size() == kMaxUnanswered) unanswered_.erase(unanswered_.begin());
    unanswered_.push_back(message);
  }
  transmit(message);
}

std::optional<SeatId> Session::seat() const {
  return in_room_ && seat_ && *seat_ < view_.snakes.size() ? seat_ : std::nullopt;
}

void Session::start_at(Address address, const std::optional<Address>& node) {
  itinerary_ = Itinerary(std::move(address));
  if (node) itinerary_.go_to(*node);
}

Duration Session::dial_limit() const { return hurried() ? kHurriedLimit : kDialLimit; }

Duration Session::keep_alive_period() const {
  return options_.steady_pings || clustered_ ? Millis(500) : Millis(1600);
}

bool Session::hurried() const {
  return clustered_ && link_ == Link::Reconnecting && now() - lost_at_ < kHurryFor;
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
  hello.set_password(identity_.password);
  hello.set_load_token(identity_.load_token);
  transmit(message);
  ping();
  if (wanted_) send_join();
  for (const pb::ClientMessage& request : unanswered_) transmit(request);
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
      // A node that has gone may have left its address to something else.
      return fail("What answers there is not a Snakepit server. Check the address and port.",
                  !clustered_ || link_ != Link::Reconnecting);
    }
    const std::size_t prefix_bytes = payload.size() < 1U << 7 ? 1 : payload.size() < 1U << 14 ? 2 : 3;
    if (!take(incoming, prefix_bytes + payload.size())) return false;
  }
}

bool Session::keep_alive() {
  if (!transmit_) return true;
  const Time time = now();
  const Timing& timing = clustered_ ? kClusterTiming : kHostTiming;
  const Duration quiet = time - last_heard_;
  if (quiet > timing.silence_before_redial || (!greeted_ && hurried() && quiet >= kHurriedLimit)) {
    return fail("The server has stopped answering.", false);
  }
  const bool idle = quiet >= timing.quiet_before_ping || time - last_sent_ >= kIdleBeforePing;
  if ((options_.steady_pings || idle) && time - last_ping_ >= kSteadyPingPeriod) ping();
  return true;
}

std::optional<Duration> Session::closed(std::string_view why) {
  transmit_ = nullptr;
  pending_turns_.clear();
  greeted_ = stalled_ = false;
  joining_ = wanted_.has_value();
  // Nodes that keep passing a Join around get a moment to agree.
  if (std::exchange(redirected_, false))
    return hops_ <= kPromptHops ? Duration::zero() : kClusterTiming.longest_redial;
  hops_ = 0;
  if (!wanted_ || wanted_->redirects() == 0) unanswered_.clear();
  if (link_ == Link::Online) {
    lost_at_ = now();
    redials_ = 0;
  }
  const bool explained = std::exchange(failing_, false);
  if (!explained && link_ != Link::Reconnecting) problem_ = printable(why);
  if (!final_ && link_ == Link::Reconnecting && now() - lost_at_ >= options_.give_up_after) {
    final_ = true;
    problem_ = "The server did not come back. " + (explained ? problem_ : printable(why));
  }
  if (final_ || link_ == Link::Connecting) {
    set_link(Link::Ended);
    return std::nullopt;
  }
  itinerary_.move_on();
  set_link(Link::Reconnecting);
  return redial_delay();
}

Duration Session::redial_delay() {
  const int earlier = redials_++;
  const bool handover = clustered_ && problem_code_ == pb::ERROR_CODE_SHUTTING_DOWN;
  if (handover && earlier + 1 < static_cast<int>(itinerary_.size())) return Duration::zero();
  // Jitter keeps a restarted server's clients from all dialling at once.
  const Duration wait = std::min((clustered_ ? kClusterTiming : kHostTiming).longest_redial,
                                 kFirstRedial * (1 << std::min(earlier, 5)));
  return wait * Random{static_cast<std::uint64_t>(now().time_since_epoch().count())}.between(50, 100) / 100;
}

bool Session::take(const pb::ServerMessage& incoming, std::size_t frame_bytes) {
  const bool answers_join = incoming.has_joined() || incoming.has_redirect() || incoming.error().outside();
  if (stale_pongs_ > 0 && answers_join && !incoming.error().closing()) return true;
  if (!unanswered_.empty()) settle_question(incoming);
  Arrival arrival{.at = last_heard_, .bytes = frame_bytes};
  bool open = true;
  switch (incoming.body_case()) {
    case pb::ServerMessage::kWelcome: take_welcome(incoming.welcome()); break;
    case pb::ServerMessage::kRedirect: open = take_redirect(incoming.redirect()); break;
    case pb::ServerMessage::kStall:
      stalled_ = incoming.stall().stalled();
      if (stalled_) lost_at_ = last_heard_;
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

void Session::take_welcome(const pb::Welcome& welcome) {
  welcome_ = welcome;
  greeted_ = true;
  std::vector<Address> nodes;
  for (const std::string& text : welcome.nodes()) {
    if (nodes.size() == Itinerary::kMaxNodes) break;
    if (const auto node = node_address(text)) nodes.push_back(*node);
  }
  itinerary_.learn(nodes, micros_of(last_heard_));
  clustered_ = !welcome.nodes().empty();
  // This node may only point to the dead one, so the outage lasts until the Join is answered.
  if (!(clustered_ && joining_ && link_ == Link::Reconnecting)) set_link(Link::Online);
}

bool Session::take_redirect(const pb::Redirect& redirect) {
  if (!wanted_ || !joining_) return true;
  const std::optional<Address> node = node_address(redirect.address());
  if (!node) return fail("The server sent you on to something that is not an address. Tell its host.", true);
  if (++hops_ > kMaxHops) {
    return fail("The server's nodes keep sending you on to each other. Try again, or tell its host.", true);
  }
  wanted_->set_redirects(wanted_->redirects() + 1);
  itinerary_.go_to(*node);
  clustered_ = redirected_ = true;
  return false;
}

bool Session::take_error(const pb::Error& error) {
  if (error.outside()) {
    wanted_.reset();
    in_room_ = false;
    settle_join();
  }
  if (!error.closing()) return true;
  problem_code_ = error.code();
  if (error.store_away()) lost_at_ = last_heard_;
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
  wanted_->clear_redirects();
  settle_join();
}

void Session::settle_join() {
  joining_ = false;
  hops_ = 0;
  std::erase_if(unanswered_, [](const pb::ClientMessage& request) { return !is_question(request); });
  if (greeted_) set_link(Link::Online);
}

// A refusal does not say what it refuses, so it is taken for the oldest question's.
void Session::settle_question(const pb::ServerMessage& answer) {
  const bool refusal = answer.has_error() && !answer.error().outside() && !answer.error().closing();
  const auto question = std::find_if(unanswered_.begin(), unanswered_.end(), [&](const auto& request) {
    return is_question(request) && (refusal || answer_to(request) == answer.body_case());
  });
  if (question != unanswered_.end()) unanswered_.erase(question);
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
  if (link == Link::Online) {
    problem_.clear();
    problem_code_ = pb::ERROR_CODE_UNSPECIFIED;
  }
  if (std::exchange(link_, link) != link && on_link) on_link();
}

}  // namespace snakepit::client
