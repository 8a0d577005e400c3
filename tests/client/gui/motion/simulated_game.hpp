// A real Session and BoardAnimation, and the server's real Steering and engine, on a fake clock and network.
#pragma once

#include "client/gui/motion/board_animation.hpp"
#include "common/engine/steering.hpp"
#include "common/protocol/convert.hpp"
#include "common/snapshot/snapshot.hpp"

namespace snakepit::client::gui {

constexpr Millis kTickPeriod{150};
constexpr Micros kSimulationStep{500};
constexpr Duration kServerAhead = Seconds(1234);

struct Conditions {
  Millis round_trip{60};
  Millis jitter{20};  // The round trip varies by this much up and down: half of it each way.
  Duration frame = Micros(16'667);
  std::uint64_t seed = 1;
  bool wrap = true;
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

// One snake on a board of 64 by 64.
class SimulatedServer {
 public:
  SimulatedServer(const Conditions& conditions, std::function<void(const pb::ServerMessage&)> send)
      : send_(std::move(send)),
        game_(new_game(rules_for(mode_named("classic"),
                                 {.width = 64,
                                  .height = 64,
                                  .seats = 1,
                                  .wrap = conditions.wrap,
                                  .speed_up = false,
                                  .no_waits = true},
                                 1),
                       conditions.seed)) {}

  void serve(std::string_view bytes, Time now) {
    reader_.feed(bytes);
    for (std::string_view payload; reader_.next(kMaxHelloBytes, payload) == Framing::Whole;) {
      if (pb::ClientMessage request; parse(payload, request)) answer(request, now);
    }
    if (due_ && now >= *due_) {
      *due_ += kTickPeriod;
      tick();
    }
  }

  Cell last_turn_cell() const { return turned_in_; }

 private:
  void answer(const pb::ClientMessage& request, Time now) {
    if (const std::optional<Direction> turn = from_wire(request.turn().direction()))
      steering_.request(game_, 0, *turn, request.turn().tick(), request.turn().not_before());
    if (request.has_join()) seat_the_player(now);
    pb::ServerMessage message;
    if (request.has_hello()) message.mutable_welcome();
    if (request.has_ping()) {
      message.mutable_pong()->set_echo(request.ping().echo());
      message.mutable_pong()->set_server_us(micros_of(now + kServerAhead));
    }
    if (message.body_case() != pb::ServerMessage::BODY_NOT_SET) send_(message);
  }

  void seat_the_player(Time now) {
    Inputs inputs;
    inputs.join.add(0);
    step(game_, inputs, events_);
    due_ = now + kTickPeriod;
    pb::ServerMessage message;
    message.mutable_joined()->set_seat(0);
    send_(message);
    message.mutable_schedule()->set_tick(game_.tick + 1);
    message.mutable_schedule()->set_due_us(micros_of(*due_ + kServerAhead));
    message.mutable_schedule()->set_tick_ms(kTickPeriod.count());
    send_(message);
    write_keyframe(game_, *message.mutable_keyframe());
    send_(message);
  }

  void tick() {
    Inputs inputs;
    if (const auto turn = takes_turns(game_, 0) ? steering_.take_turn(game_, 0) : std::nullopt) {
      inputs.turn(0, *turn);
      turned_in_ = game_.snakes[0].head;
    }
    step(game_, inputs, events_);
    pb::ServerMessage message;
    write_snapshot(game_, events_, message);
    send_(message);
  }

  std::function<void(const pb::ServerMessage&)> send_;
  FrameReader reader_;
  Game game_;
  Events events_;
  Steering steering_;
  std::optional<Time> due_;
  Cell turned_in_;
};

class SimulatedGame {
 public:
  explicit SimulatedGame(Conditions conditions) : conditions_(conditions), random_{conditions.seed} {
    session_.on_message = [this](const pb::ServerMessage&, const Arrival& arrival) {
      if (arrival.new_tick) animation_.on_snapshot(session_.view(), timing_of(session_), now_);
    };
    session_.opened([this](std::string_view data) { up_.send(now_ + delay(), data); });
    session_.join({});
    run_for(Seconds(3));
  }

  // Up to and through the next frame, which reads the keys and the network and then moves the snakes.
  void next_frame() {
    for (next_frame_ += conditions_.frame; now_ < next_frame_; now_ += kSimulationStep)
      server_.serve(up_.arrived_by(now_), now_);
    if (key_) session_.turn(*std::exchange(key_, std::nullopt), drawn().tick_for_turn());
    session_.received(down_.arrived_by(now_));
    session_.keep_alive();
    animation_.advance(session_.view(), timing_of(session_), LocalTurns::of(session_), now_);
  }

  void run_for(Duration time) {
    for (const Time end = now_ + time; now_ < end;) next_frame();
  }

  void press(Direction key) { key_ = key; }
  void stall(Duration time) { down_.send(now_ + time, ""); }
  void stall_uplink(Duration time) { up_.send(now_ + time, ""); }
  std::optional<Lag> lag() const { return session_.lag(); }
  const SnakeAnimation& drawn() const { return animation_.snakes()[0]; }
  const SnakeView& known() const { return session_.view().snakes[0]; }
  double others_position() const { return animation_.timeline().others(); }
  Tick known_tick() const { return session_.view().tick; }
  Cell last_turn_cell() const { return server_.last_turn_cell(); }
  Random& random() { return random_; }

 private:
  // Drawn evenly for each message.
  Duration delay() {
    const auto spread =
        static_cast<int>(Micros(std::min(conditions_.jitter, conditions_.round_trip)).count() / 2);
    return Micros(conditions_.round_trip) / 2 + Micros(random_.between(-spread, spread));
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
  SimulatedServer server_{
      conditions_, [this](const pb::ServerMessage& message) { down_.send(now_ + delay(), frame(message)); }};
};

// Presses a key at a random moment of a straight run. True if the snake turns in the very cell whose centre
// the head on the screen was to reach next: a cell early is a miss too.
inline bool turns_in_next_cell(SimulatedGame& table) {
  table.run_for(Millis(table.random().between(0, 150)));
  const Direction heading = table.known().heading;
  const Vec way = vec(heading);
  const Vec head = table.drawn().head();
  const Vec centre = head + way * (std::floor(dot(head, way)) + 1 - dot(head, way));
  const auto wrapped = [](float value) { return static_cast<int>(std::lround(value)) & 63; };
  table.press(table.random().percent(50) ? clockwise(heading) : opposite(clockwise(heading)));
  table.run_for(Millis(900));
  return table.last_turn_cell() == Cell{wrapped(centre.x), wrapped(centre.y)};
}

inline int accurate_turns(const Conditions& conditions, int turns) {
  SimulatedGame table(conditions);
  int hits = 0;
  for (int i = 0; i < turns; ++i) hits += turns_in_next_cell(table) ? 1 : 0;
  return hits;
}

}  // namespace snakepit::client::gui
