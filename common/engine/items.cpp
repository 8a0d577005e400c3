// Adds food and items.
#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"
#include "common/engine/tables.hpp"

namespace snakepit {
namespace {

constexpr int kBlindDraws = 16;
constexpr int kCellsCountedInATick =
    kMaxSide * kMaxSide;  // Items that are still missing come on later ticks.

// Uniform over the vacant cells. Random draws almost always find one; counting is the bounded fallback.
std::optional<Cell> draw_vacant_cell(Game& game, int& cells_to_count) {
  const Board& board = game.board;
  for (int i = 0; i < kBlindDraws; ++i) {
    if (const Cell cell = board.cell(game.random.below(board.area())); vacant(game, cell)) return cell;
  }
  if (cells_to_count <= 0) return std::nullopt;
  cells_to_count -= board.area();
  int count = 0;
  for (int i = 0; i < board.area(); ++i) count += vacant(game, board.cell(i)) ? 1 : 0;
  int skip = game.random.below(count);
  for (int i = 0; i < board.area(); ++i) {
    if (vacant(game, board.cell(i)) && skip-- == 0) return board.cell(i);
  }
  return std::nullopt;
}

bool add_item(Game& game, Item item, int& cells_to_count, Events& events) {
  const std::optional<Cell> cell = draw_vacant_cell(game, cells_to_count);
  const Tick lifetime = row_of(item).lifetime;
  if (!cell || (lifetime != 0 && !game.expiries.add({*cell, game.tick + lifetime}))) return false;
  set_item(game, *cell, item, events);
  return true;
}

}  // namespace

void add_items(Game& game, Events& events) {
  const Rules& rules = game.rules;
  const Phase phase = game.progress.phase;
  if (rules.scrolls || (phase != Phase::Playing && phase != Phase::Countdown)) return;
  const int food = rules.food != 0 ? rules.food : std::max(1, game.placed().size() / 2);
  int cells_to_count = kCellsCountedInATick;
  if (game.fruit < food) {
    while (game.fruit < food && add_item(game, Item::Fruit, cells_to_count, events)) {
    }
  } else if (phase == Phase::Playing && game.items < food + rules.max_extra &&
             game.random.percent(rules.extra_percent)) {
    add_item(game, rules.varied_extras ? draw_weighted<Item>(game.random) : Item::Fruit, cells_to_count,
             events);
  }
}

}  // namespace snakepit
