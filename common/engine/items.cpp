// Adds food and items.
#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"
#include "common/engine/tables.hpp"

namespace snakepit {
namespace {

constexpr int kBlindDraws = 16;
constexpr int kCellsCountedInATick =
    kMaxSide * kMaxSide;  // Items that are still missing come on later ticks.

// Under Battlesnake's rules no food appears next to a head.
bool takes_item(const Game& game, Cell cell) {
  if (!vacant(game, cell)) return false;
  if (!game.rules.battlesnake) return true;
  for (const SeatId seat : game.placed()) {
    const Cell head = game.snakes[seat].head;
    if (std::abs(head.x - cell.x) + std::abs(head.y - cell.y) == 1) return false;
  }
  return true;
}

// Uniform over the cells that take an item. Random draws almost always find one; counting is the bounded
// fallback.
std::optional<Cell> draw_vacant_cell(Game& game, int& cells_to_count) {
  const Board& board = game.board;
  for (int i = 0; i < kBlindDraws; ++i) {
    if (const Cell cell = board.cell(game.random.below(board.area())); takes_item(game, cell)) return cell;
  }
  if (cells_to_count <= 0) return std::nullopt;
  cells_to_count -= board.area();
  int count = 0;
  for (int i = 0; i < board.area(); ++i) count += takes_item(game, board.cell(i)) ? 1 : 0;
  int skip = game.random.below(count);
  for (int i = 0; i < board.area(); ++i) {
    if (takes_item(game, board.cell(i)) && skip-- == 0) return board.cell(i);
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

// A cell diagonally next to the head, further from the centre along one axis, and not in a corner.
std::optional<Cell> draw_opening_cell(Game& game, Cell head, Cell centre) {
  const Board& board = game.board;
  std::optional<Cell> drawn;
  int candidates = 0;
  for (const Cell step : {Cell{-1, -1}, Cell{1, -1}, Cell{-1, 1}, Cell{1, 1}}) {
    const Cell cell = head + step;
    const bool outward = step.x * (head.x - centre.x) > 0 || step.y * (head.y - centre.y) > 0;
    const bool corner =
        (cell.x == 0 || cell.x == board.width - 1) && (cell.y == 0 || cell.y == board.height - 1);
    if (outward && !corner && vacant(game, cell) && game.random.below(++candidates) == 0) drawn = cell;
  }
  return drawn;
}

}  // namespace

void add_opening_food(Game& game, Events& events) {
  constexpr int kSmallestAreaForCrowds = 11 * 11;
  if (game.rules.constricts) return;
  const Cell centre{(game.board.width - 1) / 2, (game.board.height - 1) / 2};
  if (vacant(game, centre)) set_item(game, centre, Item::Fruit, events);
  if (game.entrants.size() > kUncrowdedSnakes && game.board.area() < kSmallestAreaForCrowds) return;
  for (const SeatId seat : game.entrants) {
    if (const std::optional<Cell> cell = draw_opening_cell(game, game.snakes[seat].head, centre))
      set_item(game, *cell, Item::Fruit, events);
  }
}

void add_items(Game& game, Events& events) {
  const Rules& rules = game.rules;
  const Phase phase = game.progress.phase;
  if (rules.scrolls || rules.constricts || (phase != Phase::Playing && phase != Phase::Countdown)) return;
  const int food = rules.food == 0    ? std::max(1, game.placed().size() / 2)
                   : rules.food_grows ? std::max(rules.food, game.placed().size() / 4)
                                      : rules.food;
  // The opening stays as it was dealt until the first move.
  const bool opening = rules.standard_opening && events.movers.empty();
  int cells_to_count = kCellsCountedInATick;
  if (game.fruit < food) {
    while (game.fruit < food && add_item(game, Item::Fruit, cells_to_count, events)) {
    }
  } else if (phase == Phase::Playing && !opening && game.items < food + rules.max_extra &&
             game.random.percent(rules.extra_percent)) {
    add_item(game, rules.varied_extras ? draw_weighted<Item>(game.random) : Item::Fruit, cells_to_count,
             events);
  }
}

}  // namespace snakepit
