#include "client/bot/entries/battlesnake.hpp"

#include <fmt/format.h>

#include <utility>

#include "client/bot/entries/battlesnake_json.hpp"
#include "client/bot/entries/web_client.hpp"
#include "common/base/text.hpp"
#include "common/base/url.hpp"

namespace snakepit::client::bot::entries {
namespace {

constexpr Millis kInfoTime = Seconds(5);
constexpr Millis kLeastNoticeTime = Seconds(1);

std::string without_last_slashes(const std::string& path) {
  return path.substr(0, path.find_last_not_of('/') + 1);
}

// One of a bot's routes.
struct Endpoint {
  // With no name, it is the URL as typed.
  Endpoint(const Url& url, const std::string& name) {
    const std::string path = name.empty() ? url.path : without_last_slashes(url.path) + "/" + name;
    const std::string login =
        url.user.empty() && url.password.empty()
            ? ""
            : fmt::format("{}:{}@", percent_encode(url.user), percent_encode(url.password));
    shown = fmt::format("{}://{}{}", url.scheme, url.authority(), path);
    full = fmt::format("{}://{}{}{}{}{}", url.scheme, login, url.authority(), path,
                       url.query.empty() ? "" : "?", url.query);
  }

  std::string shown;  // For messages. It leaves out the password, and the query, which may hold a key.
  std::string full;
};

class BattlesnakeController : public contest::Controller {
 public:
  explicit BattlesnakeController(const Url& url)
      : info_(url, ""), start_(url, "start"), move_(url, "move"), end_(url, "end") {}

  contest::Decision start() override {
    try {
      const InfoReply reply = read_info_reply(web_.request(info_.full, {}, Clock::now() + kInfoTime));
      snake_.own.customizations = reply.customizations;
      contest::Decision started{.shout = snake_.own};
      if (!reply.warning.empty()) started.warnings = {fmt::format("GET {}: {}", info_.shown, reply.warning)};
      return started;
    } catch (const std::runtime_error& error) {
      return {.fatal_error = fmt::format("GET {}: {}. Start the Battlesnake bot, or check the URL.",
                                         info_.shown, error.what())};
    }
  }

  void begin(const contest::Observation& observation) override {
    const SnakeView& snake = observation.view.snakes[observation.seat];
    snake_ = {.first_tick = snake.state == SnakeState::Starting ? snake.starts_at : observation.view.tick,
              .own = {snake_.own.customizations},
              .last_seen = snake};
    begun_ = true;
    notify(start_, observation);
  }

  contest::Decision move(const contest::Observation& observation) override {
    snake_.last_seen = observation.view.snakes[observation.seat];
    const std::string request = battlesnake_request(snake_, observation);
    const Time sent = Clock::now();
    contest::Decision decision;
    try {
      MoveReply reply = read_move_reply(web_.request(move_.full, request, observation.deadline));
      decision.move = reply.move;
      if (!reply.warning.empty() && !std::exchange(warned_of_move_, true))
        decision.warnings = {reply.warning};
      snake_.own.text = std::move(reply.shout);
    } catch (const std::runtime_error& error) {
      decision.move_error = fmt::format("POST {}: {}", move_.shown, error.what());
      snake_.own.text.clear();
    }
    const bool late = !decision.move && Clock::now() >= observation.deadline;
    snake_.own.latency = late ? observation.game.timeout : std::chrono::floor<Millis>(Clock::now() - sent);
    if (late) decision.move_error += ". A longer --tick-ms allows more time.";
    decision.shout = snake_.own;
    return decision;
  }

  void died(const View& view, const Death& death) override { make_fatal_move(snake_.last_seen, view, death); }
  void end(const contest::Observation& observation) override { notify(end_, observation); }

  contest::Notation notation() const override {
    return begun_ ? contest::Notation{snake_.first_tick} : contest::Notation{};
  }

 private:
  void notify(const Endpoint& endpoint, const contest::Observation& observation) {
    try {
      web_.request(endpoint.full, battlesnake_request(snake_, observation),
                   Clock::now() + std::max(kLeastNoticeTime, observation.game.timeout));
    } catch (const std::runtime_error&) {
      // The API ignores the replies to these, whatever they are.
    }
  }

  Endpoint info_;
  Endpoint start_;
  Endpoint move_;
  Endpoint end_;
  WebClient web_;
  BattlesnakeState snake_;
  bool begun_ = false;
  bool warned_of_move_ = false;
};

}  // namespace

contest::BotType battlesnake_bot(std::string_view url) {
  const std::optional<Url> parsed = parse_url(url);
  if (!parsed || (parsed->scheme != "http" && parsed->scheme != "https")) {
    throw std::invalid_argument(
        fmt::format("'{}' is not a bot's URL. Give one like http://localhost:8000", printable(url)));
  }
  return {parsed->authority() + without_last_slashes(parsed->path),
          [base = *parsed](std::uint64_t) { return std::make_unique<BattlesnakeController>(base); },
          contest::BotType::Runs::OnWebServer};
}

}  // namespace snakepit::client::bot::entries
