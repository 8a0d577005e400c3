// Food and items are topped up.
#include "server/game/field.hpp"
#include "server/game/phases.hpp"
#include "server/game/tables.hpp"

namespace snakepit {
namespace {

constexpr int kBlindDraws = 16;

// Even over the vacant cells. Blind draws almost always find one; counting bounds the time when they do not.
std::optional<Cell> draw_vacant_cell(Game& game) {
  const Board& board = game.board;
  for (int i = 0; i < kBlindDraws; ++i) {
    if (const Cell cell = board.cell(game.random.below(board.area())); vacant(game, cell)) return cell;
  }
  int count = 0;
  for (int i = 0; i < board.area(); ++i) count += vacant(game, board.cell(i)) ? 1 : 0;
  int skip = game.random.below(count);
  for (int i = 0; i < board.area(); ++i) {
    if (vacant(game, board.cell(i)) && skip-- == 0) return board.cell(i);
  }
  return std::nullopt;
}

bool add_item(Game& game, Item item, Events& events) {
  const std::optional<Cell> cell = draw_vacant_cell(game);
  const Tick lifetime = row_of(item).lifetime;
  if (!cell || (lifetime != 0 && !game.expiries.add({*cell, game.tick + lifetime}))) return false;
  set_item(game, *cell, item, events);
  return true;
}

}  // namespace

void restock(Game& game, Events& events) {
  const Rules& rules = game.rules;
  const Phase phase = game.progress.phase;
  if (rules.scrolls || (phase != Phase::Playing && phase != Phase::Countdown)) return;
  const int food = rules.food != 0 ? rules.food : std::max(1, game.placed().size() / 2);
  if (game.fruit < food) {
    while (game.fruit < food && add_item(game, Item::Fruit, events)) {
    }
  } else if (phase == Phase::Playing && game.items < food + rules.max_extra &&
             game.random.percent(rules.extra_percent)) {
    add_item(game, rules.varied_extras ? draw_weighted<Item>(game.random) : Item::Fruit, events);
  }
}

}  // namespace snakepit
