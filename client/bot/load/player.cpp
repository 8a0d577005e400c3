#include "client/bot/load/player.hpp"

#include "common/base/text.hpp"

namespace snakepit::client::bot::load {
namespace {

// A request may be lost with a connection, so a snake that stays dead asks again.
constexpr Tick kRespawnRetryTicks = 10;

}  // namespace

Session load_session(const Destination& server) {
  return Session({.kind = PlayerKind::Load, .password = server.password, .load_token = server.load_token},
                 {.steady_pings = false, .give_up_after = Seconds(10)});
}

Player::Player(Field& field, const Part& part)
    : field_(field),
      watches_(part.join.watch()),
      slow_(part.slow),
      strategy_(part.strategy),
      random_{part.seed},
      script_(part.script != nullptr ? std::make_unique<Script>(*part.script, part.seed) : nullptr),
      session_(load_session(field.server)),
      connection_(field.loop, field.server, session_) {
  count_state(+1);
  session_.on_message = [this](const auto& message, const Arrival& arrival) { take(message, arrival); };
  session_.on_link = [this] {
    if (session_.link() == Link::Reconnecting) lose(State::Reconnecting, session_.problem());
    if (session_.link() == Link::Ended) lose(State::Gone, session_.problem());
  };
  session_.join(part.join);
}

Player::~Player() {
  session_.leave();
  count_state(-1);
}

void Player::add_arrears(Figures& figures, Time now) const {
  if (slow_ || gone()) return;
  if (state_ == State::In) figures.missed_ticks += overdue_ticks(session_.view(), clock_.get(), now);
  meter_.count_gap(now, figures);
}

void Player::take(const pb::ServerMessage& message, const Arrival& arrival) {
  if (message.has_error() && message.error().outside()) return lose(State::Gone, message.error().message());
  if (arrival.applied == Applied::Keyframe && state_ != State::In) {
    ++field_.figures.joins;
    if (state_ == State::Reconnecting && !slow_) ++field_.figures.reconnects;
    enter(State::In);
  }
  if (slow_) return;
  clock_.take(field_.clocks, message, arrival.at);
  meter_.take(session_.view(), arrival, clock_.get(), field_.figures);
  if (arrival.new_tick) play();
}

void Player::lose(State next, std::string_view why) {
  if (state_ == State::Gone) return;
  if (state_ == State::Joining) ++field_.figures.failed_joins;
  if (state_ == State::In) ++(slow_ ? field_.figures.slow_reader_drops : field_.figures.disconnects);
  if (!slow_ || state_ == State::Joining) field_.last_problem = printable(why);
  if (next == State::Gone) meter_.count_gap(Clock::now(), field_.figures);
  clock_ = {};
  enter(next);
}

void Player::enter(State next) {
  count_state(-1);
  state_ = next;
  count_state(+1);
}

void Player::count_state(int change) {
  if (state_ == State::Joining) field_.joining += change;
  if (state_ == State::In && !watches_) field_.seated += change;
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
    ++field_.figures.respawns;
  } else if (snake.state == SnakeState::Alive && session_.pending_turns().empty()) {
    const Direction move = choose(*seat);
    if (move == snake.heading || snake.committed_heading() == opposite(move)) return;
    session_.turn(move);
    ++field_.figures.turns;
  }
}

// The built-in strategy takes over from a script that fails, so that the load stays as it was planned.
Direction Player::choose(SeatId seat) {
  const View& view = session_.view();
  if (script_) {
    const std::optional<Direction> move = script_->move(view, seat);
    if (script_->error().empty()) return move.value_or(view.snakes[seat].heading);
    ++field_.figures.script_errors;
    if (field_.script_error.empty()) field_.script_error = script_->error();
    script_.reset();
  }
  return steer(view, seat, strategy_, random_);
}

}  // namespace snakepit::client::bot::load
