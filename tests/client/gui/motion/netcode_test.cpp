// Runs tests/client/cases/netcode.txt, as the browser does. That file describes its lines.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <sstream>

#include "client/gui/motion/board_animation.hpp"
#include "common/grid/check.hpp"
#include "common/protocol/convert.hpp"
#include "tests/support/scratch.hpp"

namespace snakepit::client::gui {
namespace {

constexpr std::array<std::string_view, 4> kWayNames{"up", "right", "down", "left"};

template <typename Value>
Value read_word(std::istream& words) {
  Value value{};
  if (!(words >> value)) throw std::invalid_argument("The line is too short.");
  return value;
}

Direction way_named(const std::string& name) {
  return kDirections.at(std::find(kWayNames.begin(), kWayNames.end(), name) - kWayNames.begin());
}

class CaseRunner {
 public:
  CaseRunner() {
    session_.on_message = [this](const pb::ServerMessage&, const Arrival& arrival) {
      if (arrival.new_tick) animation_.on_snapshot(session_.view(), timing_of(session_), now_);
    };
    session_.opened([](std::string_view) {});
    session_.join({});
    pb::ServerMessage message;
    message.mutable_welcome();
    session_.received(frame(message));
    message.mutable_joined()->set_seat(0);
    session_.received(frame(message));
  }

  void run(const std::string& line) {
    std::istringstream words(line);
    for (const Time time = kStart + Millis(read_word<int>(words)); now_ < time;) {
      now_ += Millis(10);
      animation_.advance(session_.view(), timing_of(session_), LocalTurns::of(session_), now_);
    }
    const auto verb = read_word<std::string>(words);
    if (verb == "key") {
      const Direction way = way_named(read_word<std::string>(words));
      session_.turn(way, read_word<Tick>(words));
    } else if (verb == "expect") {
      const auto name = read_word<std::string>(words);
      std::string expected;
      std::getline(words >> std::ws, expected);
      EXPECT_EQ(observe(name), expected) << line;
    } else {
      session_.received(frame(message_for(verb, words)));
      EXPECT_TRUE(session_.view().synced || body_.empty()) << line;
    }
  }

 private:
  static constexpr Time kStart{Seconds(100)};

  static std::uint64_t server_us(int ms) { return micros_of(kStart + Seconds(1234) + Millis(ms)); }

  pb::ServerMessage message_for(const std::string& verb, std::istream& words) {
    pb::ServerMessage message;
    if (verb == "pong") {
      message.mutable_pong()->set_echo(micros_of(kStart + Millis(read_word<int>(words))));
      message.mutable_pong()->set_server_us(server_us(read_word<int>(words)));
    } else if (verb == "schedule") {
      message.mutable_schedule()->set_tick(read_word<Tick>(words));
      message.mutable_schedule()->set_due_us(server_us(read_word<int>(words)));
      message.mutable_schedule()->set_tick_ms(100);
    } else if (verb == "keyframe") {
      write_keyframe(words, *message.mutable_keyframe());
    } else if (verb == "delta") {
      write_delta(read_word<std::string>(words), *message.mutable_delta());
    } else {
      throw std::invalid_argument("No line starts with " + verb);
    }
    return message;
  }

  void write_keyframe(std::istream& words, pb::Keyframe& keyframe) {
    tick_ = read_word<Tick>(words);
    const Direction heading = way_named(read_word<std::string>(words));
    const Direction behind = way_named(read_word<std::string>(words));
    body_ = {{30, 30}};
    pb::Body& body = *keyframe.add_bodies();
    for (std::size_t i = 0; i < 2; ++i) {
      pack(*body.mutable_path(), i, behind);
      body_.push_back(body_.back() + offset(behind));
    }
    body.set_x(30);
    body.set_y(30);
    body.set_heading(to_wire(heading));
    keyframe.set_tick(tick_);
    keyframe.set_width(64);
    keyframe.set_height(64);
    keyframe.set_seats(1);
    keyframe.add_ground(pb::GROUND_UNSPECIFIED);
    keyframe.add_ground(64 * 64);
    to_wire(0, kAlive, *keyframe.add_statuses());
    keyframe.set_check(check());
  }

  void write_delta(const std::string& move, pb::Delta& delta) {
    delta.set_tick(++tick_);
    if (move == "dies") {
      pack(*delta.mutable_moves(), 0, Direction::Up);
      to_wire(Death{.cause = Cause::Self, .cell = body_.front()}, *delta.add_deaths());
      to_wire(0, Status{.state = SnakeState::Dead}, *delta.add_statuses());
      body_.clear();
    } else {
      pack(*delta.mutable_moves(), 0, way_named(move));
      body_.push_front(body_.front() + offset(way_named(move)));
      body_.pop_back();
    }
    delta.set_check(check());
  }

  std::uint32_t check() const {
    std::uint64_t sum = body_.empty() ? 0 : snake_term(0, body_.front(), kAlive, 0);
    for (const Cell cell : body_) sum += body_term(0, cell);
    return check_value(sum, tick_);
  }

  std::string observe(const std::string& name) const {
    const auto whole_ms = [](Duration time) {
      return std::to_string(std::chrono::round<Millis>(time).count());
    };
    const ServerClock& clock = session_.server_clock();
    if (name == "round_trip") return whole_ms(clock.round_trip());
    if (name == "spread") return whole_ms(clock.round_trip_spread());
    if (name == "uplink") return whole_ms(clock.uplink());
    if (name == "jitter") return whole_ms(clock.uplink_jitter());
    if (name == "lag") return std::string(session_.lag() ? describe(*session_.lag()) : "none");
    if (name == "own") return fmt::format("{:.1f}", animation_.timeline().own());
    if (name == "others") return fmt::format("{:.1f}", animation_.timeline().others());
    if (name == "turn_tick") return std::to_string(animation_.snakes()[0].tick_for_turn());
    if (name != "pending") throw std::invalid_argument("Nothing is called " + name);
    std::string turns;
    for (const PendingTurn& turn : session_.pending_turns())
      turns += fmt::format(" {}@{}", kWayNames[static_cast<std::size_t>(turn.direction)], turn.tick);
    return turns.empty() ? "none" : turns.substr(1);
  }

  static constexpr Status kAlive{.state = SnakeState::Alive, .cells = 3};

  Time now_ = kStart;
  Session session_{{}, {.now = [this] { return now_; }}};
  BoardAnimation animation_;
  Tick tick_ = 0;
  std::deque<Cell> body_;  // Head first.
};

// Each case's lines, by its name.
std::map<std::string, std::vector<std::string>> netcode_cases() {
  std::map<std::string, std::vector<std::string>> cases;
  std::istringstream file(contents_of(SNAKEPIT_SOURCE_DIR "/tests/client/cases/netcode.txt"));
  std::string name;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("case ")) {
      name = line.substr(5);
    } else if (!line.empty() && !line.starts_with('#')) {
      cases[name].push_back(line);
    }
  }
  return cases;
}

TEST(Netcode, GivesTheResultsOfTheSharedCases) {
  const auto cases = netcode_cases();
  ASSERT_FALSE(cases.empty());
  for (const auto& [name, lines] : cases) {
    SCOPED_TRACE(name);
    CaseRunner runner;
    for (const std::string& line : lines) runner.run(line);
  }
}

}  // namespace
}  // namespace snakepit::client::gui
