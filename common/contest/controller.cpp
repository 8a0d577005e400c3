#include "common/contest/controller.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot {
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
  ScriptController(const ScriptFile& file, std::uint64_t seed, Seconds processor_time)
      : script_(file, seed, processor_time) {}

  Decision start() override { return decision(std::nullopt); }
  Decision move(const Observation& observation) override {
    return decision(script_.move(observation.view, observation.seat));
  }

 private:
  Decision decision(std::optional<Direction> move) const {
    return {.move = move, .printed = script_.printed(), .fatal_error = script_.error()};
  }

  Script script_;
};

class FailedController : public Controller {
 public:
  explicit FailedController(std::string fatal_error) : fatal_error_(std::move(fatal_error)) {}

  Decision start() override { return {.fatal_error = fatal_error_}; }
  Decision move(const Observation& /*observation*/) override { return start(); }

 private:
  std::string fatal_error_;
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

BotType script_bot(const std::filesystem::path& path, Seconds processor_time) {
  BotType type{printable(path.stem().string())};
  try {
    type.make = [file = read_script(path), processor_time](std::uint64_t seed) {
      return std::make_unique<ScriptController>(file, seed, processor_time);
    };
  } catch (const std::runtime_error& error) {
    type.make = [fatal_error = std::string(error.what())](std::uint64_t) {
      return std::make_unique<FailedController>(fatal_error);
    };
  }
  return type;
}

}  // namespace snakepit::client::bot
