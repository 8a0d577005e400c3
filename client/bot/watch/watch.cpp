#include "client/bot/watch/watch.hpp"

#include <system_error>

#include "client/bot/entries/board_json.hpp"
#include "client/bot/online/connection_log.hpp"
#include "client/cli/flag_hint.hpp"
#include "client/cli/stop_signals.hpp"
#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "client/replay/replay_player.hpp"

namespace snakepit::client::bot::watch {
namespace {

// A script may start the watcher and the players together.
constexpr Duration kWaitForRoom = Seconds(10);
constexpr Duration kJoinAgainAfter = Millis(125);

// False if the reader has gone.
bool write_json_line(const std::string& line) {
  if (std::puts(line.c_str()) >= 0 && std::fflush(stdout) == 0) return true;
  if (errno == EPIPE) return false;
  throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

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
    on_stop_signals(loop_, [this](int) { finish({}); });
    const Connection connection(loop_, options_.server, session_);
    join();
    loop_.run();
    if (!failure_.empty()) throw std::runtime_error(failure_);
  }

 private:
  void join() {
    pb::Join request = options_.join;
    request.set_watch(true);
    session_.join(request);
  }

  void on_removed(const pb::Error& error) {
    if (error.code() == pb::ERROR_CODE_NO_SUCH_ROOM) {
      const Time since = missing_since_.value_or(Clock::now());
      missing_since_ = since;
      if (Clock::now() - since < kWaitForRoom) return loop_.after(kJoinAgainAfter, [this] { join(); });
    }
    const bool seen_to_the_end = error.code() == pb::ERROR_CODE_ROOM_CLOSED && options_.ticks == 0;
    finish(seen_to_the_end ? "" : with_flag_hint(error));
  }

  void show(const View& view) {
    // The tick goes back only if the server lost the room, as one with no store does when it restarts.
    if (last_tick_ && view.tick <= *last_tick_) {
      if (!std::exchange(behind_, true)) {
        fmt::print(stderr, "The room went back to tick {}. Lines go on after tick {}.\n", view.tick,
                   *last_tick_);
      }
      return;
    }
    behind_ = false;
    last_tick_ = view.tick;
    try {
      if (!write_json_line(json_.line(view)) || ++lines_ == options_.ticks) finish({});
    } catch (const std::system_error& error) {
      finish(error.what());
    }
  }

  void finish(const std::string& failure) {
    if (!std::exchange(done_, true)) failure_ = failure;
    loop_.stop();
  }

  const WatchOptions& options_;
  Loop loop_;
  Session session_{{.kind = PlayerKind::Bot, .password = options_.server.password}, {.steady_pings = false}};
  online::ConnectionLog log_;
  entries::BoardJson json_;
  std::optional<Time> missing_since_;
  std::optional<Tick> last_tick_;
  bool behind_ = false;
  std::int64_t lines_ = 0;
  bool done_ = false;
  std::string failure_;
};

}  // namespace

void watch_room(const WatchOptions& options) { Watcher(options).run(); }

void watch_replay(const std::string& file, int ticks) {
  ReplayPlayer replay = ReplayPlayer::from_file(file);
  entries::BoardJson json;
  for (int lines = 1; write_json_line(json.line(replay.view())) && lines != ticks; ++lines) {
    const Tick shown = replay.view().tick;
    const bool ended = replay.ended();
    replay.step(true);
    // A step may find damage, and then stays where it was.
    if (!ended && (replay.damage().empty() || replay.view().tick != shown)) continue;
    if (replay.damage().empty()) return;
    throw std::runtime_error(fmt::format("{}, after tick {}: {}", file, shown, replay.damage()));
  }
}

}  // namespace snakepit::client::bot::watch
