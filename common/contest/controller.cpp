#include "common/contest/controller.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"

namespace snakepit::contest {
namespace {

class StrategyController : public Controller {
 public:
  StrategyController(Strategy strategy, std::uint64_t seed) : strategy_(strategy), random_{seed} {}

  Decision move(const Observation& observation) override {
    return {steer(observation.view, observation.seat, strategy_, random_)};
  }

 private:
  Strategy strategy_;
  Random random_;
};

class ScriptController : public Controller {
 public:
  ScriptController(const script::ScriptFile& file, std::uint64_t seed, Seconds processor_time)
      : script_(file, seed, processor_time) {}

  Decision start() override { return decision(std::nullopt); }
  Decision move(const Observation& observation) override {
    return decision(script_.move(observation.view, observation.seat));
  }

 private:
  Decision decision(std::optional<Direction> move) const {
    return {.move = move, .printed = script_.printed(), .fatal_error = script_.error()};
  }

  script::Script script_;
};

}  // namespace

std::string Notation::moment(Tick tick) const {
  if (!first_turn) return fmt::format("tick {}", tick);
  return fmt::format("turn {} (tick {})", tick - std::min(tick, *first_turn), tick);
}

std::string Notation::place(const Board& board, Cell cell) const {
  if (first_turn) cell = {cell.x - board.origin, board.height - 1 - cell.y};
  return fmt::format("({}, {})", cell.x, cell.y);
}

std::string game_id_from(std::string_view unique_bytes) {
  const std::string hex = to_hex(digest(unique_bytes));
  return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

BotType strategy_bot(Strategy strategy) {
  return {std::string(name_of(strategy)),
          [strategy](std::uint64_t seed) { return std::make_unique<StrategyController>(strategy, seed); }};
}

BotType script_bot(std::string name, script::ScriptFile file, Seconds processor_time) {
  return {std::move(name), [file = std::move(file), processor_time](std::uint64_t seed) {
            return std::make_unique<ScriptController>(file, seed, processor_time);
          }};
}

}  // namespace snakepit::contest
