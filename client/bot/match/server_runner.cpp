// Takes every seat of a contest room on a server, and gives the messages that the first seat gets.
#include <deque>

#include "client/bot/match/game_runner.hpp"
#include "client/bot/play/bot.hpp"
#include "client/cli/flag_hint.hpp"
#include "client/net/loop.hpp"
#include "common/grid/ranges.hpp"

namespace snakepit::client::bot {
namespace {

constexpr Duration kStallTimeout = Seconds(30);

class ServerRunner : public GameRunner {
 public:
  ServerRunner(const GameSetup& setup, const ServerAccess& access) {
    join_.set_room(setup.room);
    join_.set_password(access.room_password);
    *join_.mutable_settings() = setup.settings;
    // The contest keeps each bot's deadline itself. The room's must only never come first.
    join_.mutable_settings()->set_tick_ms(kTickMsRange.most);
    for (const std::string& name : setup.names) {
      const auto seat = static_cast<SeatId>(seats_.size());
      Identity identity = bot_identity(name, access.secret);
      identity.password = access.server.password;
      seats_.push_back(std::make_unique<Seat>(loop_, access.server, std::move(identity)));
      session(seat).on_message = [this, seat](const pb::ServerMessage& message, const Arrival& arrival) {
        handle(seat, message, arrival);
      };
    }
  }

  ~ServerRunner() override {
    for (const auto& seat : seats_) seat->session.leave();
  }

  const pb::ServerMessage* next_message() override {
    if (messages_.empty()) loop_.wait(Millis(100));
    for (const auto& seat : seats_) {
      const Link link = seat->session.link();
      if (link == Link::Reconnecting || link == Link::Ended) failure_ = with_flag_hint(seat->session);
    }
    if (messages_.empty() && Clock::now() - last_message_at_ > kStallTimeout) {
      failure_ = "The server has stopped the game.";
    }
    if (!failure_.empty()) throw std::runtime_error(failure_);
    if (messages_.empty()) return nullptr;
    last_message_at_ = Clock::now();
    current_ = std::move(messages_.front());
    messages_.pop_front();
    return &current_;
  }

  void send_move(SeatId seat, Direction move, Tick tick) override { session(seat).aim(move, tick); }

 private:
  struct Seat {
    Seat(Loop& loop, const Destination& server, Identity identity)
        : session(std::move(identity)), connection(loop, server, session) {}

    Session session;
    Connection connection;
  };

  Session& session(SeatId seat) { return seats_[seat]->session; }

  void handle(SeatId seat, const pb::ServerMessage& message, const Arrival& arrival) {
    if (message.error().outside()) failure_ = printable(message.error().message());
    // A redirect brings a second Welcome.
    if (seat == 0 && message.has_welcome() && !std::exchange(welcomed_, true)) open_room();
    if (message.has_joined()) on_joined(seat, message.joined());
    if (seat != 0 || arrival.applied == Applied::Nothing || message.has_schedule()) return;
    messages_.push_back(message);
    const Tick tick = session(0).view().tick;
    if (arrival.applied == Applied::Keyframe) keyframe_tick_ = tick;
    if (arrival.applied == Applied::Delta && tick == keyframe_tick_ + kTicksBetweenKeyframes) {
      pb::ClientMessage request;
      request.mutable_resync();
      session(0).send(request);
    }
  }

  void open_room() { session(0).join(join_); }

  // Seats go in the order of joining, and the game starts when all are taken.
  void on_joined(SeatId seat, const pb::Joined& joined) {
    if (joined.seat() != seat) failure_ = "Someone else took a contest's seat.";
    if (seat + 1U < seats_.size()) return session(seat + 1).join(join_);
    pb::ClientMessage ready;
    ready.mutable_ready()->set_ready(true);
    for (const auto& each : seats_) each->session.send(ready);
  }

  pb::Join join_;
  bool welcomed_ = false;
  std::string failure_;
  std::deque<pb::ServerMessage> messages_;
  pb::ServerMessage current_;
  Time last_message_at_ = Clock::now();
  Tick keyframe_tick_ = 0;
  Loop loop_;
  std::vector<std::unique_ptr<Seat>> seats_;
};

}  // namespace

std::unique_ptr<GameRunner> run_on_server(const GameSetup& setup, const ServerAccess& access) {
  return std::make_unique<ServerRunner>(setup, access);
}

}  // namespace snakepit::client::bot
