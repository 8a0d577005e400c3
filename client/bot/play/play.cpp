#include "client/bot/play/play.hpp"

#include <fmt/format.h>

#include <list>
#include <random>

#include "client/bot/online/connection_log.hpp"
#include "client/bot/online/identity.hpp"
#include "client/bot/play/bot.hpp"
#include "client/cli/flag_hint.hpp"
#include "client/cli/stop_signals.hpp"
#include "client/net/loop.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot::play {
namespace {

// Logs failed moves at most this often.
constexpr Duration kMoveErrorLogPeriod = Seconds(5);

std::string name_for(const PlayOptions& options, const contest::BotType& type, const std::string& secret,
                     int index) {
  const std::string number = options.count > 1 ? fmt::format("-{}", index + 1) : "";
  if (options.name.empty()) return online::bot_name(type.name, online::owner_suffix(secret) + number);
  const CheckedName checked = check_name(options.name, kPlayerNameLimit);
  if (!checked.problem.empty()) throw std::runtime_error("The name " + checked.problem);
  return online::bot_name(checked.name, number);
}

class BotGroup {
 public:
  explicit BotGroup(const PlayOptions& options) : options_(options) {}

  void add(Identity identity, std::unique_ptr<contest::Controller> controller) {
    const contest::Decision started = controller->start();
    for (const std::string& line : started.printed) fmt::print(stderr, "{}: {}\n", identity.name, line);
    // Bots of one type all have the same warnings.
    for (const std::string& warning : bots_.empty() ? started.warnings : std::vector<std::string>())
      fmt::print(stderr, "Warning: {}\n", warning);
    if (!started.fatal_error.empty()) throw std::runtime_error(started.fatal_error);
    Bot& bot =
        bots_.emplace_back(loop_, options_.server, std::move(identity), std::move(controller), started);
    bot.on_decision = [this, &bot](const std::string& moment, const contest::Decision& decision) {
      handle(bot, moment, decision);
    };
    bot.on_note = [&bot](const std::string& moment, const std::string& line) { log(bot, moment, line); };
    bot.on_message = [this, &bot](const pb::ServerMessage& message, const Arrival&) { handle(bot, message); };
    bot.session().on_link = [this, &bot] {
      if (bot.session().link() == Link::Ended) return refuse(with_flag_hint(bot.session()));
      log_.update(bot.session());
    };
    bot.session().join(options_.join);
  }

  int run() {
    on_stop_signals(loop_, [this](int) { loop_.stop(); });
    if (options_.seconds > 0) {
      const std::chrono::duration<double> limit(options_.seconds);
      loop_.after(std::chrono::duration_cast<Duration>(limit), [this] { loop_.stop(); });
    }
    loop_.run();
    for (Bot& bot : bots_) bot.leave();
    if (seated_.empty() && refusal_.empty()) refusal_ = "stopped before the server had given a seat.";
    if (!refusal_.empty()) throw std::runtime_error(refusal_);
    for (Bot& bot : bots_) {
      const BotStats& stats = bot.stats();
      fmt::print("{}: moves {}, missed {}, meals {}, deaths {}, wins {}, best score {}\n", name_of(bot),
                 stats.moves, stats.missed, stats.meals, stats.deaths, stats.wins, stats.best_score);
    }
    return dropped_.empty() ? 0 : 1;
  }

 private:
  static const std::string& name_of(Bot& bot) { return bot.session().identity().name; }

  static void log(Bot& bot, const std::string& moment, const std::string& line) {
    fmt::print(stderr, "{}, {}: {}\n", name_of(bot), moment, line);
  }

  void handle(Bot& bot, const std::string& moment, const contest::Decision& decision) {
    for (const std::string& line : decision.printed) log(bot, moment, line);
    for (const std::string& warning : decision.warnings) log(bot, moment, "[warning] " + warning);
    if (!decision.fatal_error.empty()) return drop(bot, decision.fatal_error);
    if (decision.move_error.empty() || Clock::now() < quiet_until_) return;
    quiet_until_ = Clock::now() + kMoveErrorLogPeriod;
    log(bot, moment, "went straight on: " + decision.move_error);
  }

  void handle(Bot& bot, const pb::ServerMessage& message) {
    log_.update(bot.session(), message);
    if (message.has_joined() && seated_.insert(&bot).second) {
      fmt::print(stderr, "{} {}\n", name_of(bot),
                 options_.join.daily() ? "runs the daily course"
                                       : "plays in room " + printable(message.joined().room()));
    }
    if (message.has_room() && !std::exchange(described_, true)) describe_room(bot.session());
    if (message.has_delta() || message.has_keyframe()) finish_if_run_is_over(bot);
    if (!message.error().outside() || message.error().closing()) return;
    const std::string why = with_flag_hint(message.error());
    seated_.contains(&bot) ? drop(bot, why) : refuse(why);
  }

  void describe_room(const Session& session) const {
    std::string link = room_link(options_.server, session.welcome(), session.room_request());
    if (!link.empty() && !(options_.join.daily() && options_.join.room().empty())) {
      fmt::print(stderr, "Watch at {}\n", link.insert(std::min(link.find('#'), link.size()), "?watch"));
    }
    if (options_.join.settings().battlesnake() && !session.view().room.battlesnake) {
      fmt::print(stderr, "This room does not have Battlesnake's rules, so a reversal goes straight on.\n");
    }
  }

  void finish_if_run_is_over(Bot& bot) {
    const RoomView& room = bot.session().view().room;
    const SnakeView* snake = bot.session().snake();
    if (!room.daily || room.activity != Activity::Waiting || snake == nullptr ||
        !finished_.insert(&bot).second)
      return;
    fmt::print("{}: daily course {}, {}, distance {}, score {}\n", name_of(bot), room.daily->day,
               room.daily->attempt == 0 ? "practice" : fmt::format("run {} of 3", room.daily->attempt),
               snake->distance, snake->score);
    if (finished_.size() + dropped_.size() >= bots_.size()) loop_.stop();
  }

  void drop(Bot& bot, const std::string& why) {
    if (!dropped_.insert(&bot).second) return;
    fmt::print(stderr, "{} is out: {}\n", name_of(bot), why);
    bot.leave();
    if (finished_.size() + dropped_.size() >= bots_.size()) loop_.stop();
  }

  void refuse(const std::string& why) {
    if (refusal_.empty()) refusal_ = why;
    loop_.stop();
  }

  const PlayOptions& options_;
  Loop loop_;
  online::ConnectionLog log_;
  std::set<const Bot*> seated_;
  std::set<const Bot*> dropped_;
  std::set<const Bot*> finished_;  // With the daily course.
  std::string refusal_;
  bool described_ = false;
  Time quiet_until_;
  std::list<Bot> bots_;
};

}  // namespace

int run(const PlayOptions& options, const contest::BotType& type) {
  const std::string secret = online::bot_secret();
  const pb::RoomSettings& settings = options.join.settings();
  Random seeds{settings.has_seed() ? settings.seed() : std::random_device()()};
  BotGroup group(options);
  for (int index = 0; index < options.count; ++index) {
    group.add(online::bot_identity(name_for(options, type, secret, index), secret), type.make(seeds.next()));
  }
  return group.run();
}

}  // namespace snakepit::client::bot::play
