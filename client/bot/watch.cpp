#include "client/bot/watch.hpp"

#include <csignal>
#include <cstring>

#include "client/bot/board_json.hpp"
#include "client/bot/connection_log.hpp"
#include "client/bot/flag_hint.hpp"
#include "client/net/connection.hpp"
#include "client/net/loop.hpp"

namespace snakepit::client::bot {
namespace {

// A script may start the watcher and the players together.
constexpr Duration kWaitForRoom = Seconds(10);
constexpr Duration kAskAgainAfter = Millis(125);

class Watcher {
 public:
  explicit Watcher(const WatchOptions& options) : options_(options) {
    session_.on_message = [this](const pb::ServerMessage& message, const Arrival& arrival) {
      if (done_) return;
      log_.update(session_, message);
      if (message.has_joined()) missing_since_.reset();
      if (message.error().outside() && !message.error().closing()) on_removed(message.error());
      if (arrival.new_tick) show(session_.view());
    };
    session_.on_link = [this] {
      session_.link() == Link::Ended ? finish(with_flag_hint(session_)) : log_.update(session_);
    };
  }

  void run() {
    loop_.on_signals({SIGINT, SIGTERM}, [this](int) { finish({}); });
    const Connection connection(loop_, options_.server, session_);
    ask();
    loop_.run();
    if (!failure_.empty()) throw std::runtime_error(failure_);
  }

 private:
  void ask() {
    pb::Join join = options_.join;
    join.set_watch(true);
    session_.join(join);
  }

  void on_removed(const pb::Error& error) {
    if (error.code() == pb::ERROR_CODE_NO_SUCH_ROOM) {
      const Time since = missing_since_.value_or(Clock::now());
      missing_since_ = since;
      if (Clock::now() - since < kWaitForRoom) return loop_.after(kAskAgainAfter, [this] { ask(); });
    }
    const bool seen_to_the_end = error.code() == pb::ERROR_CODE_ROOM_CLOSED && options_.ticks == 0;
    finish(seen_to_the_end ? "" : with_flag_hint(error));
  }

  void show(const View& view) {
    // The tick goes back only if the server lost unsaved play.
    if (last_tick_ && view.tick <= *last_tick_) {
      if (!std::exchange(behind_, true)) {
        fmt::print(stderr, "The room went back to tick {}. Lines go on after tick {}.\n", view.tick,
                   *last_tick_);
      }
      return;
    }
    behind_ = false;
    last_tick_ = view.tick;
    if (std::puts(json_.line(view).c_str()) < 0 || std::fflush(stdout) != 0) {
      return finish(errno == EPIPE ? "" : fmt::format("cannot write the output: {}", std::strerror(errno)));
    }
    if (++lines_ == options_.ticks) finish({});
  }

  void finish(const std::string& failure) {
    if (!std::exchange(done_, true)) failure_ = failure;
    loop_.stop();
  }

  const WatchOptions& options_;
  Loop loop_;
  Session session_{{.kind = PlayerKind::Bot, .password = options_.server.password}, {.steady_pings = false}};
  ConnectionLog log_;
  BoardJson json_;
  std::optional<Time> missing_since_;
  std::optional<Tick> last_tick_;
  bool behind_ = false;
  std::int64_t lines_ = 0;
  bool done_ = false;
  std::string failure_;
};

}  // namespace

void watch(const WatchOptions& options) { Watcher(options).run(); }

}  // namespace snakepit::client::bot
