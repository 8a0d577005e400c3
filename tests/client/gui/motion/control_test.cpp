// A real Session and BoardAnimation, with a fake clock, network and server between the keys and the snake.
#include <gtest/gtest.h>

#include "client/gui/motion/board_animation.hpp"
#include "client/session/session.hpp"
#include "common/engine/turn_queue.hpp"
#include "common/grid/check.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Millis kTickPeriod{150};
constexpr Micros kSimulationStep{250};
constexpr Duration kServerAhead = Seconds(1234);

struct Conditions {
  Millis round_trip{60};
  Millis jitter{20};  // Half of it each way, drawn evenly for each message.
  Duration frame = Micros(16'667);
  std::uint64_t seed = 1;
};

// One way of a TCP connection: nothing overtakes.
struct Pipe {
  std::deque<std::pair<Time, std::string>> bytes;

  void send(Time arrival, std::string_view data) {
    bytes.emplace_back(bytes.empty() ? arrival : std::max(arrival, bytes.back().first), data);
  }
  std::string arrived_by(Time now) {
    std::string all;
    for (; !bytes.empty() && bytes.front().first <= now; bytes.pop_front()) all += bytes.front().second;
    return all;
  }
};

class SimulatedGame {
 public:
  explicit SimulatedGame(Conditions conditions) : conditions_(conditions), random_{conditions.seed} {
    session_.on_message = [this](const pb::ServerMessage&, const Arrival& arrival) {
      if (arrival.new_tick) animation_.take(session_.view(), timing(), now_);
    };
    session_.opened([this](std::string_view data) { up_.send(now_ + delay(), data); });
    session_.join({});
    run_for(Seconds(3));
  }

  // Up to and through the next frame, which reads the keys and the network and then moves the snakes.
  void next_frame() {
    for (next_frame_ += conditions_.frame; now_ < next_frame_; now_ += kSimulationStep) serve();
    if (key_) session_.turn(*std::exchange(key_, std::nullopt));
    session_.received(down_.arrived_by(now_));
    session_.keep_alive();
    const Steering steering = Steering::of(session_.seat(), session_.pending_turns());
    animation_.advance(session_.view(), timing(), steering, now_);
  }

  void run_for(Duration time) {
    for (const Time end = now_ + time; now_ < end;) next_frame();
  }

  void press(Direction key) { key_ = key; }
  void stall(Duration time) { down_.send(now_ + time, ""); }
  const SnakeAnimation& drawn() const { return animation_.snakes()[0]; }
  const SnakeView& known() const { return session_.view().snakes[0]; }
  double others_position() const { return animation_.timeline().others(); }
  Tick known_tick() const { return session_.view().tick; }
  Cell last_turn_cell() const { return turned_in_; }
  Random& random() { return random_; }

 private:
  TickTiming timing() const { return timing_of(session_.view(), session_.server_clock()); }

  Duration delay() {
    const auto spread = static_cast<int>(Micros(conditions_.jitter).count() / 2);
    return Micros(conditions_.round_trip) / 2 + Micros(random_.between(-spread, spread));
  }

  void send(const pb::ServerMessage& message) { down_.send(now_ + delay(), frame(message)); }

  std::uint32_t check() const {
    std::uint64_t sum = snake_term(0, body_.front(), {}, 0);
    for (const Cell cell : body_) sum += body_term(0, cell);
    return check_value(sum, tick_);
  }

  void serve() {
    const std::string bytes = up_.arrived_by(now_);
    reader_.feed(bytes);
    for (std::string_view payload; reader_.next(kMaxHelloBytes, payload) != Framing::Partial;) {
      pb::ClientMessage request;
      ASSERT_TRUE(parse(payload, request));
      answer(request);
    }
    if (due_ && now_ >= *due_) tick();
  }

  void answer(const pb::ClientMessage& request) {
    if (request.has_turn()) turns_.push(from_wire(request.turn().direction()).value_or(heading_), heading_);
    if (request.has_join()) seat_the_player();
    pb::ServerMessage message;
    if (request.has_hello()) message.mutable_welcome();
    if (request.has_ping()) {
      message.mutable_pong()->set_echo(request.ping().echo());
      message.mutable_pong()->set_server_us(micros_of(now_ + kServerAhead));
    }
    if (message.body_case() != pb::ServerMessage::BODY_NOT_SET) send(message);
  }

  void seat_the_player() {
    due_ = now_ + kTickPeriod;
    pb::ServerMessage message;
    message.mutable_joined()->set_seat(0);
    send(message);
    message.mutable_schedule()->set_tick(tick_ + 1);
    message.mutable_schedule()->set_due_us(micros_of(*due_ + kServerAhead));
    message.mutable_schedule()->set_tick_ms(kTickPeriod.count());
    send(message);
    pb::Keyframe& keyframe = *message.mutable_keyframe();
    keyframe.set_tick(tick_);
    keyframe.set_width(board_.width);
    keyframe.set_height(board_.height);
    keyframe.set_seats(1);
    keyframe.mutable_traits()->set_wrap(true);
    keyframe.add_ground(0);
    keyframe.add_ground(board_.area());
    to_wire(0, {.state = SnakeState::Alive, .cells = 3}, *keyframe.add_statuses());
    pb::Body& body = *keyframe.add_bodies();
    body.set_x(body_.front().x);
    body.set_y(body_.front().y);
    body.set_heading(to_wire(heading_));
    for (const std::size_t i : {0, 1}) pack(*body.mutable_path(), i, Direction::Left);
    keyframe.set_check(check());
    send(message);
  }

  void tick() {
    if (const std::optional<Direction> turn = turns_.pop()) {
      heading_ = *turn;
      turned_in_ = body_.front();
    }
    body_.push_front(board_.next(body_.front(), heading_));
    body_.pop_back();
    due_ = due_.value_or(now_) + kTickPeriod;
    pb::ServerMessage message;
    message.mutable_delta()->set_tick(++tick_);
    pack(*message.mutable_delta()->mutable_moves(), 0, heading_);
    message.mutable_delta()->set_check(check());
    send(message);
  }

  Conditions conditions_;
  Random random_;
  Time now_{Seconds(100)};
  Time next_frame_ = now_;
  Pipe up_;
  Pipe down_;

  Session session_{{"ann"}, {.now = [this] { return now_; }}};
  BoardAnimation animation_;
  std::optional<Direction> key_;

  FrameReader reader_;
  Board board_{64, 64, true};
  std::deque<Cell> body_{{10, 10}, {9, 10}, {8, 10}};
  Direction heading_ = Direction::Right;
  TurnQueue turns_;
  Tick tick_ = 5000;
  std::optional<Time> due_;
  Cell turned_in_;
};

// Presses a key at a random moment of a straight run. True if the snake turns in the very cell whose centre
// the head on the screen was to reach next: a cell early is a miss too.
bool turns_where_aimed(SimulatedGame& table) {
  table.run_for(Millis(table.random().between(0, 150)));
  const Direction heading = table.known().heading;
  const Vec way = vec(heading);
  const Vec head = table.drawn().head();
  const Vec centre = head + way * (std::floor(dot(head, way)) + 1 - dot(head, way));
  const auto wrapped = [](float value) { return static_cast<int>(std::lround(value)) & 63; };
  table.press(table.random().percent(50) ? clockwise(heading) : opposite(clockwise(heading)));
  table.run_for(Millis(600));
  return table.last_turn_cell() == Cell{wrapped(centre.x), wrapped(centre.y)};
}

int turns_aimed_well(const Conditions& conditions, int turns) {
  SimulatedGame table(conditions);
  int hits = 0;
  for (int i = 0; i < turns; ++i) hits += turns_where_aimed(table) ? 1 : 0;
  return hits;
}

TEST(Control, NineteenTurnsInTwentyHappenInTheCellAheadAtSixtyMilliseconds) {
  const int hits = turns_aimed_well({}, 2000);
  RecordProperty("hits_in_2000", hits);
  EXPECT_GE(hits, 1900);
}

TEST(Control, HoldsOnAFastDisplay) {
  const int hits = turns_aimed_well({.frame = Micros(6944), .seed = 2}, 1000);
  RecordProperty("hits_in_1000", hits);
  EXPECT_GE(hits, 950);
}

TEST(Control, HoldsOnALocalNetwork) {
  EXPECT_GE(turns_aimed_well({.round_trip = Millis(2), .jitter = Millis(1)}, 300), 285);
}

TEST(Control, TheEyesAnswerAKeyOnTheNextFrameAndTheSnakeWaitsForTheServer) {
  SimulatedGame table({});
  table.press(Direction::Up);
  table.next_frame();
  EXPECT_EQ(table.drawn().gaze(), vec(Direction::Up));
  EXPECT_EQ(table.known().heading, Direction::Right);
}

// A frame at the game's own speed moves a head by a ninth of a cell.
constexpr float kEvenStride = 16.667F / 150;

TEST(Smoothness, JitterNeverHaltsOrHurriesASnake) {
  SimulatedGame table({});
  for (int frame = 0; frame < 3000; ++frame) {
    const Vec own = table.drawn().head();
    const double others = table.others_position();
    table.next_frame();
    ASSERT_NEAR(length(table.drawn().head() - own), kEvenStride, kEvenStride / 3) << frame;
    ASSERT_NEAR(table.others_position() - others, kEvenStride, kEvenStride / 2) << frame;
  }
}

TEST(Smoothness, ALateSnapshotBringsAWaitAndNoJump) {
  for (const int late_ms : {40, 120, 300, 800}) {
    SimulatedGame table({.seed = static_cast<std::uint64_t>(late_ms)});
    table.stall(Millis(late_ms));
    table.press(Direction::Down);
    for (int frame = 0; frame < 150; ++frame) {
      const Vec own = table.drawn().head();
      const double others = table.others_position();
      table.next_frame();
      ASSERT_LT(length(table.drawn().head() - own), 0.4F) << late_ms << " ms, frame " << frame;
      ASSERT_GE(table.drawn().behind(), -kReachTicks);
      ASSERT_GE(table.others_position(), others);
      ASSERT_LT(table.others_position() - others, 2.1F * kEvenStride);
      ASSERT_LE(table.others_position(), table.known_tick());
    }
    EXPECT_GT(table.others_position(), table.known_tick() - 1.5) << "it has caught up";
  }
}

}  // namespace
}  // namespace snakepit::client::gui
