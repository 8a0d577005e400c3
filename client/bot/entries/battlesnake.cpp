#include "client/bot/entries/battlesnake.hpp"

#include <fmt/format.h>

#include "client/bot/entries/battlesnake_json.hpp"
#include "client/bot/entries/web_client.hpp"

namespace snakepit::client::bot {
namespace {

constexpr Millis kInfoTime = Seconds(5);
constexpr Millis kLeastNoticeTime = Seconds(1);

class BattlesnakeController : public Controller {
 public:
  explicit BattlesnakeController(Url url) : url_(std::move(url)) {}

  Decision start() override {
    try {
      snake_.own.customizations = read_info_reply(web_.request(url_, {}, Clock::now() + kInfoTime));
      return {.shout = snake_.own};
    } catch (const std::runtime_error& error) {
      return {.fatal_error = fmt::format("GET {}: {}. Start the Battlesnake bot, or check the URL.",
                                         to_string(url_), error.what())};
    }
  }

  void begin(const Observation& observation) override {
    const SnakeView& snake = observation.view.snakes[observation.seat];
    snake_ = {.first_tick = snake.state == SnakeState::Starting ? snake.starts_at : observation.view.tick,
              .own = {snake_.own.customizations},
              .last_seen = snake};
    begun_ = true;
    notify("start", observation);
  }

  Decision move(const Observation& observation) override {
    snake_.last_seen = observation.view.snakes[observation.seat];
    const Url url = with_segment(url_, "move");
    std::string request = battlesnake_request(snake_, observation);
    const Time sent = Clock::now();
    Decision decision;
    try {
      MoveReply reply = read_move_reply(web_.request(url, std::move(request), observation.deadline));
      decision.move = reply.move;
      snake_.own.text = std::move(reply.shout);
    } catch (const std::runtime_error& error) {
      decision.move_error = fmt::format("POST {}: {}", to_string(url), error.what());
      snake_.own.text.clear();
    }
    const bool late = !decision.move && Clock::now() >= observation.deadline;
    snake_.own.latency = late ? observation.game.timeout : std::chrono::floor<Millis>(Clock::now() - sent);
    if (late) decision.move_error += ". A longer --tick-ms allows more time.";
    decision.shout = snake_.own;
    return decision;
  }

  void died(const View& view, const Death& death) override { make_fatal_move(snake_.last_seen, view, death); }
  void end(const Observation& observation) override { notify("end", observation); }

  Notation notation() const override { return begun_ ? Notation{snake_.first_tick} : Notation{}; }

 private:
  void notify(std::string_view endpoint, const Observation& observation) {
    try {
      web_.request(with_segment(url_, endpoint), battlesnake_request(snake_, observation),
                   Clock::now() + std::max(kLeastNoticeTime, observation.game.timeout));
    } catch (const std::runtime_error&) {
      // The API ignores the replies to these, whatever they are.
    }
  }

  Url url_;
  WebClient web_;
  BattlesnakeState snake_;
  bool begun_ = false;
};

}  // namespace

BotType battlesnake_bot(std::string_view url) {
  const Url parsed = parse_url(url);
  return {parsed.authority + parsed.path.substr(0, parsed.path.find_last_not_of('/') + 1),
          [parsed](std::uint64_t) { return std::make_unique<BattlesnakeController>(parsed); },
          BotType::Runs::OnWebServer};
}

}  // namespace snakepit::client::bot
