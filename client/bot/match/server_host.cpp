#include "client/bot/match/server_host.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <deque>

#include "client/bot/online/identity.hpp"
#include "client/cli/flag_hint.hpp"
#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "common/grid/ranges.hpp"

namespace snakepit::client::bot::match {
namespace {

constexpr Duration kStallTimeout = Seconds(30);

constexpr Duration kJoinAgainAfter = Millis(500);
// Limits on new rooms are by the minute.
constexpr Duration kLongestWaitForARoom = Seconds(90);

// What the games of a contest share about a server that limits its rooms.
struct RoomWait {
  std::atomic<Time> last_progress = Clock::now();  // Of any game.
  std::atomic<bool> announced = false;
};

// Takes every seat of one room, and passes on the messages that the first seat gets.
class ServerGame {
 public:
  ServerGame(const contest::GameSetup& setup, const ServerAccess& access, RoomWait& wait) : wait_(wait) {
    join_.set_room(setup.room);
    join_.set_password(access.room_password);
    *join_.mutable_settings() = setup.settings;
    // The contest keeps each bot's deadline itself. The room's must only never come first.
    join_.mutable_settings()->set_tick_ms(kTickMsRange.most);
    for (const std::string& name : setup.names) {
      const auto seat = static_cast<SeatId>(seats_.size());
      Identity identity = online::bot_identity(name, access.secret);
      identity.password = access.server.password;
      seats_.push_back(std::make_unique<Seat>(loop_, access.server, std::move(identity)));
      session(seat).on_message = [this, seat](const pb::ServerMessage& message, const Arrival& arrival) {
        handle(seat, message, arrival);
      };
    }
    session(0).join(join_);
  }

  ~ServerGame() {
    for (const auto& seat : seats_) seat->session.leave();
  }

  void play(const contest::MessageHandler& on_message, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (messages_.empty()) loop_.wait(Millis(100));
      throw_if_failed();
      if (messages_.empty()) continue;
      const auto [message, tick] = std::move(messages_.front());
      messages_.pop_front();
      Inputs next;
      if (!on_message(message, next)) return;
      for (const SeatId seat : next.turned) session(seat).aim(next.turns[seat], tick + 1);
      wait_.last_progress = last_message_at_ = Clock::now();
    }
  }

 private:
  struct Seat {
    Seat(Loop& loop, const Destination& server, Identity identity)
        : session(std::move(identity)), connection(loop, server, session) {}

    Session session;
    Connection connection;
  };

  Session& session(SeatId seat) { return seats_[seat]->session; }

  void throw_if_failed() const {
    for (const auto& seat : seats_) {
      const Link link = seat->session.link();
      if (link == Link::Reconnecting || link == Link::Ended)
        throw std::runtime_error(with_flag_hint(seat->session));
    }
    if (!failure_.empty()) throw std::runtime_error(failure_);
    if (messages_.empty() && Clock::now() - last_message_at_ > kStallTimeout) {
      throw std::runtime_error("The server has stopped the game.");
    }
  }

  void handle(SeatId seat, const pb::ServerMessage& message, const Arrival& arrival) {
    if (message.error().outside()) on_refused(seat, message.error());
    if (message.has_joined()) on_joined(seat, message.joined());
    if (seat != 0 || arrival.applied == Applied::Nothing || message.has_schedule()) return;
    const Tick tick = session(0).view().tick;
    messages_.emplace_back(message, tick);
    if (arrival.applied == Applied::Keyframe) keyframe_tick_ = tick;
    if (arrival.applied == Applied::Delta && tick == keyframe_tick_ + contest::kTicksBetweenKeyframes) {
      pb::ClientMessage request;
      request.mutable_resync();
      session(0).send(request);
    }
  }

  void on_refused(SeatId seat, const pb::Error& error) {
    const bool at_limit =
        seat == 0 && error.code() == pb::ERROR_CODE_UNAVAILABLE && !error.closing() && !joined_;
    if (!at_limit || Clock::now() - wait_.last_progress.load() > kLongestWaitForARoom) {
      failure_ = printable(error.message());
      return;
    }
    if (!wait_.announced.exchange(true)) {
      const char* over_progress_bar = isatty(STDERR_FILENO) != 0 ? "\r" : "";
      std::fputs(fmt::format("{}Going at the server's pace. It says: {}\n", over_progress_bar,
                             printable(error.message()))
                     .c_str(),
                 stderr);
    }
    last_message_at_ = Clock::now();
    loop_.after(kJoinAgainAfter, [this] { session(0).join(join_); });
  }

  // Seats go in the order of joining, and the game starts when all are taken.
  void on_joined(SeatId seat, const pb::Joined& joined) {
    joined_ = true;
    if (joined.seat() != seat) failure_ = "Someone else took a contest's seat.";
    if (seat + 1U < seats_.size()) return session(seat + 1).join(join_);
    pb::ClientMessage ready;
    ready.mutable_ready()->set_ready(true);
    for (const auto& each : seats_) each->session.send(ready);
  }

  RoomWait& wait_;
  pb::Join join_;
  bool joined_ = false;
  std::string failure_;
  std::deque<std::pair<pb::ServerMessage, Tick>> messages_;  // Each with the tick on show once it is applied.
  Time last_message_at_ = Clock::now();
  Tick keyframe_tick_ = 0;
  Loop loop_;
  std::vector<std::unique_ptr<Seat>> seats_;
};

}  // namespace

contest::GameHost host_on_server(ServerAccess access, std::stop_token stop) {
  return [access = std::move(access), stop = std::move(stop), wait = std::make_shared<RoomWait>()](
             const contest::GameSetup& setup, const contest::MessageHandler& on_message) {
    ServerGame(setup, access, *wait).play(on_message, stop);
  };
}

}  // namespace snakepit::client::bot::match
