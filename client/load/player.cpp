#include "client/load/player.hpp"

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::load {
namespace {

// A request may be lost with a connection, so a snake that stays dead asks again.
constexpr Tick kRespawnRetryTicks = 10;

}  // namespace

Session load_session(const Destination& server, const PlayerConfig& config) {
  Identity identity{.kind = PlayerKind::Load, .password = server.password, .load_token = server.load_token};
  if (!config.ranked_name.empty()) {
    static const std::string kSecret = random_bytes(32);
    identity = {
        .name = config.ranked_name, .secret = kSecret, .kind = PlayerKind::Bot, .password = server.password};
  }
  return Session(std::move(identity),
                 {.steady_pings = false, .give_up_after = Seconds(10), .heartbeats = config.heartbeats});
}

Player::Player(TestContext& context, const PlayerConfig& config)
    : context_(context),
      watches_(config.join.watch()),
      slow_(config.slow),
      strategy_(config.strategy),
      random_{config.seed},
      script_(config.script != nullptr ? std::make_unique<script::Script>(*config.script, config.seed)
                                       : nullptr),
      session_(load_session(context.routes.front(), config)),
      connection_(context.loop, context.routes[config.number % context.routes.size()], session_) {
  count_state(+1);
  session_.on_message = [this](const auto& message, const Arrival& arrival) { handle(message, arrival); };
  session_.on_link = [this] {
    if (session_.link() == Link::Reconnecting) lose(State::Reconnecting, session_.problem());
    if (session_.link() == Link::Ended) lose(State::Gone, session_.problem());
  };
  session_.join(config.join);
}

Player::~Player() {
  add_overdue(context_.counters, Clock::now());
  session_.leave();
  count_state(-1);
}

void Player::add_overdue(Counters& counters, Time now) const {
  if (!slow_) meter_.add_overdue(session_.view(), clock_.get(), now, counters);
}

void Player::handle(const pb::ServerMessage& message, const Arrival& arrival) {
  if (message.has_error() && message.error().outside()) return lose(State::Gone, message.error().message());
  if (state_ == State::Joining) time_joining(message, arrival);
  if (arrival.applied == Applied::Keyframe && state_ != State::In) {
    ++context_.counters.joins;
    if (state_ == State::Reconnecting && !slow_) ++context_.counters.reconnects;
    enter(State::In);
  }
  if (slow_) return;
  clock_.update(context_.clocks, message, arrival.at);
  meter_.measure(session_.view(), arrival, clock_.get(), context_.counters);
  if (arrival.new_tick) play();
}

// In a cluster, the time to join includes any redirect.
void Player::time_joining(const pb::ServerMessage& message, const Arrival& arrival) {
  Counters& counters = context_.counters;
  if (arrival.applied == Applied::Keyframe) counters.join.add(arrival.at - step_began_);
  if (!message.has_welcome() || std::exchange(welcomed_, true)) return;
  counters.connect.add(connection_.connected_at() - std::exchange(step_began_, arrival.at));
  counters.handshake.add(arrival.at - connection_.connected_at());
}

void Player::lose(State next, std::string_view why) {
  if (state_ == State::Gone) return;
  if (state_ == State::Joining) ++context_.counters.failed_joins;
  if (state_ == State::In) ++(slow_ ? context_.counters.slow_reader_drops : context_.counters.disconnects);
  if (!slow_ || state_ == State::Joining) context_.last_problem = printable(why);
  if (state_ == State::In) meter_.interrupt(session_.view(), clock_.get());
  clock_ = {};
  enter(next);
}

void Player::enter(State next) {
  count_state(-1);
  state_ = next;
  count_state(+1);
}

void Player::count_state(int change) {
  if (state_ == State::Joining) context_.joining += change;
  if (state_ == State::In && !watches_) context_.seated += change;
}

void Player::play() {
  const std::optional<SeatId> seat = session_.seat();
  if (!seat) return;
  const View& view = session_.view();
  const SnakeView& snake = view.snakes[*seat];
  if (snake.state != SnakeState::Dead) next_respawn_ = 0;
  if (snake.state == SnakeState::Dead && !view.traits.rounds && view.tick >= next_respawn_) {
    next_respawn_ = view.tick + kRespawnRetryTicks;
    session_.respawn();
    ++context_.counters.respawns;
  } else if (snake.state == SnakeState::Alive && session_.pending_turns().empty()) {
    const Direction move = choose(*seat);
    if (move == snake.heading || snake.committed_heading() == opposite(move)) return;
    session_.turn(move);
    ++context_.counters.turns;
  }
}

// The built-in strategy takes over from a script that fails, so that the load stays as it was planned.
Direction Player::choose(SeatId seat) {
  const View& view = session_.view();
  if (script_) {
    const std::optional<Direction> move = script_->move(view, seat);
    if (script_->error().empty()) return move.value_or(view.snakes[seat].heading);
    ++context_.counters.script_errors;
    if (context_.script_error.empty()) context_.script_error = script_->error();
    script_.reset();
  }
  return steer(view, seat, strategy_, random_);
}

}  // namespace snakepit::client::load
