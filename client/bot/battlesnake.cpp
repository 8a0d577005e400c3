#include "client/bot/battlesnake.hpp"

#include <fmt/format.h>

#include "client/bot/battlesnake_json.hpp"
#include "client/bot/web_client.hpp"
#include "common/base/crypto.hpp"

namespace snakepit::client::bot {
namespace {

constexpr Duration kInfoTime = Seconds(5);
constexpr Duration kNoticeTime = Seconds(1);

// Some bots parse the game's id as a UUID.
std::string new_game_id() {
  const std::string hex = to_hex(random_bytes(15));
  return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18));
}

class BattlesnakeController : public Controller {
 public:
  explicit BattlesnakeController(const Url& url) : url_(to_string(url)), web_(url) {}

  Decision start() override {
    try {
      game_.looks = read_info_reply(web_.request("/", {}, Clock::now() + kInfoTime));
      return {};
    } catch (const std::runtime_error& error) {
      return {.fatal_error = fmt::format("GET {}/: {}. Start the Battlesnake bot, or check the URL.", url_,
                                         error.what())};
    }
  }

  void begin(const Observation& observation) override {
    const SnakeView& snake = observation.view.snakes[observation.seat];
    game_ = {.id = new_game_id(),
             .first_tick = snake.state == SnakeState::Starting ? snake.starts_at : observation.view.tick,
             .looks = game_.looks,
             .last_seen = snake};
    notify("/start", observation);
  }

  Decision move(const Observation& observation) override {
    game_.last_seen = observation.view.snakes[observation.seat];
    const Time sent = Clock::now();
    Decision decision;
    try {
      MoveReply reply = read_move_reply(web_.request("/move", battlesnake_request(game_, observation),
                                                     observation.at + observation.allowed));
      decision.move = reply.move;
      game_.shout = std::move(reply.shout);
    } catch (const std::runtime_error& error) {
      decision.move_error = fmt::format("POST {}/move: {}", url_, error.what());
      game_.shout.clear();
    }
    const bool late = Clock::now() >= observation.at + observation.allowed;
    game_.latency = late ? observation.allowed : std::chrono::duration_cast<Millis>(Clock::now() - sent);
    if (late && !decision.move) decision.move_error += ". A room with a longer --tick-ms allows more time.";
    return decision;
  }

  void end(const Observation& observation) override { notify("/end", observation); }

 private:
  void notify(std::string_view path, const Observation& observation) {
    try {
      web_.request(path, battlesnake_request(game_, observation), observation.at + kNoticeTime);
    } catch (const std::runtime_error&) {
      // The API ignores the replies to these, whatever they are.
    }
  }

  std::string url_;
  WebClient web_;
  BattlesnakeGame game_;
};

}  // namespace

BotType battlesnake_bot(std::string_view url) {
  const Url parsed = parse_url(url);
  return {parsed.authority + parsed.path,
          [parsed](std::uint64_t) { return std::make_unique<BattlesnakeController>(parsed); }};
}

}  // namespace snakepit::client::bot
