#include "common/contest/controller.hpp"

#include <fmt/format.h>

#include "common/base/crypto.hpp"
#include "common/lookahead/position.hpp"
#include "common/lookahead/search.hpp"
#include "common/pilot/skill.hpp"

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

// Plays as a room's house bot does, but makes no allowances for people.
class HouseController : public Controller {
 public:
  HouseController(pb::BotLevel level, std::uint64_t seed) : level_(level), random_{seed} {}

  Decision move(const Observation& observation) override {
    const View& view = observation.view;
    if (level_ == pb::BOT_LEVEL_HARD && !view.traits.scrolls) {
      if (const auto searched = search_move(game_from(view), observation.seat)) return {searched};
    }
    const std::optional<Strategy> strategy =
        view.traits.scrolls ? Strategy::Survivor : pick_strategy(skill_of(level_), random_);
    return strategy ? Decision{steer(view, observation.seat, *strategy, random_)} : Decision{};
  }

 private:
  pb::BotLevel level_;
  Random random_;
};

class ScriptController : public Controller {
 public:
  ScriptController(const script::ScriptFile& file, std::uint64_t seed) : script_(file, seed) {}

  Decision start() override { return decision(std::nullopt); }
  Decision move(const Observation& observation) override {
    return decision(script_.move(observation.view, observation.seat));
  }

 private:
  Decision decision(std::optional<Direction> move) const {
    return {.move = move,
            .printed = script_.printed(),
            .fatal_error = script_.error(),
            .warnings = script_.warnings()};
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

std::optional<BotType> built_in_bot(const std::string& name) {
  BotType type{.name = name, .built_in = name};
  const pb::BotLevel level = name == "easy"   ? pb::BOT_LEVEL_EASY
                             : name == "hard" ? pb::BOT_LEVEL_HARD
                                              : pb::BOT_LEVEL_NORMAL;
  if (const std::optional<Strategy> strategy = strategy_named(name)) {
    type.make = [strategy](std::uint64_t seed) {
      return std::make_unique<StrategyController>(*strategy, seed);
    };
  } else if (level != pb::BOT_LEVEL_NORMAL || name == "normal") {
    type.make = [level](std::uint64_t seed) { return std::make_unique<HouseController>(level, seed); };
  }
  return type.make ? std::optional(type) : std::nullopt;
}

BotType script_bot(std::string name, script::ScriptFile file) {
  const auto script = std::make_shared<const script::ScriptFile>(std::move(file));
  return {.name = std::move(name),
          .make = [script](std::uint64_t seed) { return std::make_unique<ScriptController>(*script, seed); },
          .script = script};
}

}  // namespace snakepit::contest
