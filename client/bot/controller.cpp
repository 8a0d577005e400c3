#include "client/bot/controller.hpp"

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
  ScriptController(const ScriptFile& file, std::uint64_t seed) : script_(file, seed) {}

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

BotType strategy_bot(Strategy strategy) {
  return {std::string(name_of(strategy)),
          [strategy](std::uint64_t seed) { return std::make_unique<StrategyController>(strategy, seed); }};
}

BotType script_bot(const std::filesystem::path& path) {
  BotType type{printable(path.stem().string())};
  try {
    type.make = [file = read_script(path)](std::uint64_t seed) {
      return std::make_unique<ScriptController>(file, seed);
    };
  } catch (const std::runtime_error& error) {
    type.make = [fatal_error = std::string(error.what())](std::uint64_t) {
      return std::make_unique<FailedController>(fatal_error);
    };
  }
  return type;
}

}  // namespace snakepit::client::bot
