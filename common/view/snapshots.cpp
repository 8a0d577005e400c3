#include "common/view/snapshots.hpp"

#include "common/base/prefetch.hpp"
#include "common/grid/check.hpp"
#include "common/protocol/convert.hpp"

namespace snakepit {
namespace {

// A tail may trail this far behind a scrolling board.
constexpr int kTrailingColumns = kMaxSide;
// Bots list every segment. No game comes near these, but a hostile server could claim millions.
constexpr std::uint32_t kMaxGrowing = 255;
constexpr int kMaxSnakeCells = (kMaxSide + kTrailingColumns) * kMaxSide;  // Of all snakes together.

template <typename Range, typename Apply>
bool each(View& view, const Range& messages, Apply apply_one) {
  return std::all_of(messages.begin(), messages.end(), [&](const auto& one) { return apply_one(view, one); });
}

bool has_seat(const View& view, std::uint32_t seat) { return seat < view.snakes.size(); }

void cover(View& view, SeatId seat, Cell cell) {
  view.cell_sum += body_term(seat, cell);
  if (!view.board.contains(cell)) return;
  if (view.traits.teammates_overlap) view.occupants[cell].add(seat);
  view.tiles[cell].snake = view.traits.teammates_overlap ? *view.occupants[cell].begin() : seat;
}

void uncover(View& view, SeatId seat, Cell cell) {
  view.cell_sum -= body_term(seat, cell);
  if (!view.board.contains(cell)) return;
  view.tiles[cell].snake.reset();
  if (!view.traits.teammates_overlap) return;
  view.occupants[cell].remove(seat);
  if (!view.occupants[cell].empty()) view.tiles[cell].snake = *view.occupants[cell].begin();
}

bool may_cover(const View& view, SeatId seat, Cell cell) {
  return view.traits.teammates_overlap ? !view.occupants[cell].has(seat) : !view.tiles[cell].snake;
}

void cut_tail(View& view, SeatId seat, int cells) {
  for (auto& body = view.snakes[seat].body; std::ssize(body) > cells; body.pop_back())
    uncover(view, seat, body.back());
}

void put_ground(View& view, Cell cell, Ground ground) {
  view.cell_sum += ground_term(ground, cell) - ground_term(view.tiles[cell].ground, cell);
  view.tiles[cell].ground = ground;
}

void put_item(View& view, const PlacedItem& placed) {
  Item& item = view.tiles[placed.cell].item;
  if (item != Item::None)
    std::erase_if(view.items, [&](const PlacedItem& old) { return old.cell == placed.cell; });
  if (placed.item != Item::None) view.items.push_back(placed);
  view.cell_sum += item_term(placed.item, placed.cell) - item_term(item, placed.cell);
  item = placed.item;
}

bool read_item(View& view, const pb::Item& item) {
  const PlacedItem placed = from_wire(item);
  if (!view.board.contains(placed.cell)) return false;
  put_item(view, placed);
  return true;
}

bool read_patch(View& view, const pb::Patch& patch) {
  const Cell cell{small_int(patch.x()), small_int(patch.y())};
  if (!view.board.contains(cell)) return false;
  put_ground(view, cell, static_cast<Ground>(patch.ground()));
  return true;
}

bool read_warp(View& view, const pb::Warp& wire) {
  const Warp warp = from_wire(wire);
  const auto on_the_board = [&](Cell cell) { return view.board.contains(cell); };
  if (!on_the_board(warp.cell) ||
      (warp.exits && !std::all_of(warp.exits->begin(), warp.exits->end(), on_the_board)))
    return false;
  view.warps.push_back(warp);
  return true;
}

Cell end_of(const pb::Jump& jump) { return {small_int(jump.x()), small_int(jump.y())}; }

bool read_status(View& view, const pb::Status& status) {
  if (!has_seat(view, status.seat()) || status.growing() > kMaxGrowing) return false;
  static_cast<Status&>(view.snakes[status.seat()]) = from_wire(status);
  return true;
}

bool read_body(View& view, const pb::Body& body) {
  const std::optional<Direction> heading = from_wire(body.heading());
  if (!has_seat(view, body.seat()) || !heading) return false;
  const auto seat = static_cast<SeatId>(body.seat());
  SnakeView& snake = view.snakes[seat];
  if (snake.cells < 1 || body.path().size() != packed_bytes(snake.cells - 1)) return false;
  cut_tail(view, seat, 0);
  snake.heading = *heading;
  Cell cell{small_int(body.x()), small_int(body.y())};
  const Board& board = view.board;
  const int trail = view.traits.scrolls ? kTrailingColumns : 0;
  const Board reach{board.width + trail, board.height, false, board.origin - trail};
  auto jump = body.jumps().begin();
  for (int i = 0; i < snake.cells; ++i) {
    if (i > 0) {
      const bool jumps = jump != body.jumps().end() && small_int(jump->index()) == i - 1;
      cell = jumps ? end_of(*jump++) : board.next(cell, unpack(body.path(), i - 1));
    }
    if (!reach.contains(cell) || i >= reach.area() || (board.contains(cell) && !may_cover(view, seat, cell)))
      return false;
    snake.body.push_back(cell);
    cover(view, seat, cell);
  }
  view.happened.spawned.add(seat);
  return true;
}

bool read_health(View& view, const std::string& health) {
  if (health.size() != (view.traits.health ? view.snakes.size() : 0)) return false;
  for (std::size_t seat = 0; seat < health.size(); ++seat) {
    view.snakes[seat].health = static_cast<std::uint8_t>(health[seat]);
  }
  return true;
}

bool read_progress(View& view, const pb::Progress& wire) {
  if (wire.has_winner() && !has_seat(view, wire.winner())) return false;
  const Progress progress = from_wire(wire);
  view.happened.phase_changed = progress.phase != view.progress.phase;
  view.happened.charm_changed = progress.charm != view.progress.charm;
  view.progress = progress;
  return true;
}

bool read_ground(View& view, const pb::Keyframe& keyframe) {
  int index = 0;
  for (int i = 0; i + 1 < keyframe.ground_size(); i += 2) {
    const auto ground = static_cast<Ground>(keyframe.ground(i));
    const int end = index + small_int(keyframe.ground(i + 1));
    if (end > view.board.area()) return false;
    for (; ground != Ground::Open && index < end; ++index) put_ground(view, view.board.cell(index), ground);
    index = end;
  }
  return index == view.board.area();
}

bool agrees(const View& view, std::uint32_t check) {
  std::uint64_t sum = view.cell_sum;
  int cells = 0;
  for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
    const SnakeView& snake = view.snakes[seat];
    if (std::ssize(snake.body) != snake.cells || on_board(snake.state) == snake.body.empty()) return false;
    cells += snake.cells;
    if (!snake.body.empty())
      sum += snake_term(static_cast<SeatId>(seat), snake.body.front(), snake, snake.health);
  }
  return cells <= kMaxSnakeCells && check_value(sum, view.tick) == check;
}

// After a snapshot that was only partly applied, restores what drawing relies on.
bool give_up(View& view) {
  for (SnakeView& snake : view.snakes) {
    if (on_board(snake.state) && snake.body.empty()) snake.state = SnakeState::Waiting;
    if (!on_board(snake.state)) snake.body.clear();
    snake.cells = static_cast<int>(snake.body.size());
  }
  view.happened = {};
  return false;
}

bool scroll(View& view) {
  if (!view.traits.scrolls) return false;
  for (Cell cell{view.board.origin, 0}; cell.y < view.board.height; ++cell.y) {
    put_ground(view, cell, Ground::Open);
    put_item(view, {cell});
    view.tiles[cell].snake.reset();
    if (view.traits.teammates_overlap) view.occupants[cell] = {};
  }
  ++view.board.origin;
  return true;
}

// Heads are placed last, when the tails and the dead have left the cells that they may be entering.
using NewHeads = std::array<Cell, kMaxSeats>;

bool read_moves(View& view, const std::string& moves, NewHeads& heads) {
  if (moves.empty()) return true;
  std::size_t count = 0;
  for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
    SnakeView& snake = view.snakes[seat];
    if (snake.state != SnakeState::Alive) continue;
    if (packed_bytes(count + 1) > moves.size()) return false;
    snake.heading = unpack(moves, count++);
    heads[seat] = view.board.next(snake.body.front(), snake.heading);
    view.happened.moved.add(static_cast<SeatId>(seat));
    if (snake.growing > 0) {
      --snake.growing;
      ++snake.cells;
    }
  }
  return packed_bytes(count) == moves.size();
}

bool read_jumps(View& view, const pb::Delta& delta, NewHeads& heads) {
  for (const pb::Jump& jump : delta.jumps()) {
    const auto seat = static_cast<SeatId>(jump.index());
    if (!has_seat(view, jump.index()) || !view.happened.moved.has(seat)) return false;
    heads[seat] = end_of(jump);
    view.happened.warped.add(seat);
  }
  return true;
}

bool read_meals(View& view, const pb::Delta& delta, const NewHeads& heads) {
  for (const pb::Meal& meal : delta.meals()) {
    const auto seat = static_cast<SeatId>(meal.seat());
    if (!has_seat(view, meal.seat()) || !view.happened.moved.has(seat)) return false;
    if (view.board.contains(heads[seat])) put_item(view, {heads[seat]});
    view.happened.meals.push_back({seat, static_cast<Item>(meal.kind()), heads[seat]});
  }
  return true;
}

bool read_death(View& view, const pb::Death& death) {
  if (!has_seat(view, death.seat()) || (death.has_killer() && !has_seat(view, death.killer()))) return false;
  const auto seat = static_cast<SeatId>(death.seat());
  cut_tail(view, seat, 0);
  view.happened.moved.remove(seat);
  view.happened.deaths.push_back(from_wire(death));
  return true;
}

bool move_bodies(View& view, const NewHeads& heads) {
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    if (view.snakes[seat].cells == 0) view.happened.moved.remove(seat);
    cut_tail(view, seat, view.snakes[seat].cells - (view.happened.moved.has(seat) ? 1 : 0));
  }
  for (const SeatId seat : view.happened.moved) {
    if (!view.board.contains(heads[seat]) || !may_cover(view, seat, heads[seat])) return false;
    view.snakes[seat].body.push_front(heads[seat]);
    cover(view, seat, heads[seat]);
  }
  return true;
}

// A load test has thousands of views, each cold by its next tick. This lets their cache misses overlap.
void prefetch_snakes(const View& view) {
  prefetch(view.snakes.data(), view.snakes.size());
  for (const SnakeView& snake : view.snakes) {
    if (snake.body.empty()) continue;
    prefetch(&snake.body.front(), 1);
    prefetch(&snake.body.back(), 1);
  }
  for (const SnakeView& snake : view.snakes) {
    if (snake.body.empty()) continue;
    for (const Cell end : {view.board.next(snake.body.front(), snake.heading), snake.body.back()}) {
      if (view.board.contains(end)) prefetch(&view.tiles[end], 1);
    }
  }
}

bool read_shed(View& view, std::uint32_t seat) {
  if (!has_seat(view, seat)) return false;
  view.happened.shed.add(static_cast<SeatId>(seat));
  return true;
}

}  // namespace

bool apply_keyframe(View& view, const pb::Keyframe& keyframe) {
  const auto fits = [](std::uint32_t side) { return side >= kMinSide && side <= kMaxSide; };
  const pb::Traits& traits = keyframe.traits();
  if (!fits(keyframe.width()) || !fits(keyframe.height()) || keyframe.seats() < 1 ||
      keyframe.seats() > kMaxSeats || (traits.scrolls() ? traits.wrap() : keyframe.origin() != 0)) {
    return false;
  }
  view.tick = keyframe.tick();
  view.board = {small_int(keyframe.width()), small_int(keyframe.height()), traits.wrap(),
                small_int(keyframe.origin())};
  view.traits = {traits.solid_tail(), traits.health(), traits.rounds(), traits.scrolls(),
                 traits.teammates_overlap()};
  view.progress = {};
  view.snakes.assign(keyframe.seats(), {});
  view.items.clear();
  view.tiles = Grid<TileView>(view.board.width, view.board.height);
  view.occupants =
      traits.teammates_overlap() ? Grid<SeatSet>(view.board.width, view.board.height) : Grid<SeatSet>();
  view.warps.clear();
  view.cell_sum = 0;
  const bool good = read_progress(view, keyframe.progress()) && read_ground(view, keyframe) &&
                    keyframe.warps_size() <= kMaxWarpCells && each(view, keyframe.warps(), read_warp) &&
                    keyframe.items_size() <= view.board.area() && each(view, keyframe.items(), read_item) &&
                    each(view, keyframe.statuses(), read_status) &&
                    each(view, keyframe.bodies(), read_body) && read_health(view, keyframe.health()) &&
                    agrees(view, keyframe.check());
  view.happened = {};
  return good || give_up(view);
}

bool apply_delta(View& view, const pb::Delta& delta) {
  if (delta.tick() != view.tick + 1) return false;
  prefetch_snakes(view);
  view.tick = delta.tick();
  view.happened = {.scrolled = delta.scrolled()};
  NewHeads heads;
  const bool good = (!delta.scrolled() || scroll(view)) && read_moves(view, delta.moves(), heads) &&
                    read_jumps(view, delta, heads) && read_meals(view, delta, heads) &&
                    each(view, delta.deaths(), read_death) && each(view, delta.statuses(), read_status) &&
                    move_bodies(view, heads) && each(view, delta.bodies(), read_body) &&
                    each(view, delta.patches(), read_patch) && each(view, delta.items(), read_item) &&
                    read_health(view, delta.health()) &&
                    (!delta.has_progress() || read_progress(view, delta.progress())) &&
                    each(view, delta.sheds(), read_shed) && agrees(view, delta.check());
  return good || give_up(view);
}

}  // namespace snakepit
