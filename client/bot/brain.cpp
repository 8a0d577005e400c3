#include "client/bot/brain.hpp"

#include "common/base/text.hpp"

namespace snakepit::client::bot {
namespace {

class StrategyBrain : public Brain {
 public:
  StrategyBrain(Strategy strategy, std::uint64_t seed) : strategy_(strategy), random_{seed} {}

  Thought move(const Sight& sight) override { return {steer(sight.view, sight.seat, strategy_, random_)}; }

 private:
  Strategy strategy_;
  Random random_;
};

class ScriptBrain : public Brain {
 public:
  ScriptBrain(const ScriptFile& file, std::uint64_t seed) : script_(file, seed) {}

  Thought wake() override { return thought(std::nullopt); }
  Thought move(const Sight& sight) override { return thought(script_.move(sight.view, sight.seat)); }

 private:
  Thought thought(std::optional<Direction> move) const {
    return {.move = move, .printed = script_.printed(), .fault = script_.error()};
  }

  Script script_;
};

class BrokenBrain : public Brain {
 public:
  explicit BrokenBrain(std::string fault) : fault_(std::move(fault)) {}

  Thought wake() override { return {.fault = fault_}; }
  Thought move(const Sight& /*sight*/) override { return wake(); }

 private:
  std::string fault_;
};

}  // namespace

Breed strategy_breed(Strategy strategy) {
  return {std::string(name_of(strategy)),
          [strategy](std::uint64_t seed) { return std::make_unique<StrategyBrain>(strategy, seed); }};
}

Breed script_breed(const std::filesystem::path& path) {
  Breed breed{printable(path.stem().string())};
  try {
    breed.make = [file = read_script(path)](std::uint64_t seed) {
      return std::make_unique<ScriptBrain>(file, seed);
    };
  } catch (const std::runtime_error& error) {
    breed.make = [fault = std::string(error.what())](std::uint64_t) {
      return std::make_unique<BrokenBrain>(fault);
    };
  }
  return breed;
}

}  // namespace snakepit::client::bot
