#include "server/room/saving/saved_game.hpp"

#include "common/engine/field.hpp"
#include "common/lookahead/position.hpp"
#include "common/protocol/convert.hpp"
#include "common/snapshot/snapshot.hpp"
#include "common/view/snapshots.hpp"

namespace snakepit::server {
namespace {

// The View has already checked every cell and seat, and the check value.
void load_visible(const View& view, Game& game) {
  const Rules& rules = game.rules;
  const Board extent = tile_extent(rules);
  require_intact(std::ssize(view.snakes) == rules.seats && view.board.wrap == rules.board.wrap &&
                     view.traits.scrolls == rules.scrolls &&
                     view.traits.teammates_overlap == rules.teammates_overlap &&
                     view.progress.teams == rules.teams &&
                     view.board.width <= extent.width - (rules.scrolls ? rules.max_length + 1 : 0) &&
                     view.board.height <= extent.height && (!rules.map || view.board == rules.board),
                 "the board does not fit the settings");
  for (const SnakeView& snake : view.snakes)
    require_intact(snake.cells <= rules.max_length && snake.team <= rules.teams, "a snake is impossible");
  copy_view(view, game);
}

void load_hidden(const saved::Game& saved, Game& game) {
  const Board& board = game.board;
  game.random.state = saved.random();
  for (const saved::Snake& hidden : saved.snakes()) {
    require_intact(hidden.seat() < game.snakes.size(), "a snake has no seat");
    Snake& snake = game.snakes[hidden.seat()];
    snake.meals = small_int(hidden.meals());
    snake.away_ms = small_int(hidden.away_ms());
    snake.away_columns = small_int(hidden.away_columns());
    snake.born_at = hidden.born_at();
    snake.died_at = hidden.died_at();
  }
  for (const saved::Expiry& expiry : saved.expiries()) {
    const Cell cell{small_int(expiry.x()), small_int(expiry.y())};
    require_intact(board.contains(cell) && game.expiries.add({cell, expiry.at(), expiry.skin()}),
                   "a timer is misplaced");
  }
  require_intact(saved.safe_zone_size() == 4, "the safe zone is missing");
  game.safe = {small_int(saved.safe_zone(0)), small_int(saved.safe_zone(1)), small_int(saved.safe_zone(2)),
               small_int(saved.safe_zone(3))};
  require_intact(game.safe.left <= game.safe.right && game.safe.right <= board.width &&
                     game.safe.top <= game.safe.bottom && game.safe.bottom <= board.height,
                 "the safe zone is off the board");
  game.course.cursor = small_int(saved.course_cursor());
  game.course.lane = small_int(saved.course_lane());
  game.course.scrolled_at = saved.course_scrolled_at();
  for (const saved::CoursePiece& piece : saved.course_ahead()) {
    game.course.ahead.add({{small_int(piece.x()), small_int(piece.y())},
                           static_cast<Ground>(piece.ground()),
                           static_cast<Item>(piece.item())});
  }
  game.entrants = SeatSet(saved.entrants()) & game.seated();
  game.entrant_count = small_int(saved.entrant_count());
  game.round_placed_at = saved.round_placed_at();
  game.awaiting_heat = SeatSet(saved.awaiting_heat()) & game.seated();
}

}  // namespace

void require_intact(bool intact, const char* what) {
  if (!intact) throw std::invalid_argument(what);
}

void save_map(const Map& map, saved::Map& out) {
  out.set_width(map.board.width);
  out.set_height(map.board.height);
  out.set_wrap(map.board.wrap);
  out.set_ground(map.ground.data(), map.ground.size());
  for (const Start& start : map.starts) {
    out.add_starts(static_cast<std::uint32_t>(map.index(start.head) * 4) +
                   static_cast<std::uint32_t>(start.heading));
  }
  for (const Warp& warp : map.warps) to_wire(warp, *out.add_warps());
  out.set_exact_starts(map.exact_starts);
}

Map load_map(const saved::Map& saved) {
  Map map{.board = {small_int(saved.width()), small_int(saved.height()), saved.wrap()}};
  require_intact(std::min(map.board.width, map.board.height) >= kMinSide &&
                     std::max(map.board.width, map.board.height) <= kMaxSide &&
                     std::ssize(saved.ground()) == map.board.area(),
                 "the map has the wrong size");
  for (const char ground : saved.ground()) map.ground.push_back(static_cast<Ground>(ground));
  for (const std::uint32_t start : saved.starts()) {
    require_intact(start / 4 < map.ground.size(), "a start is off the map");
    map.starts.push_back({map.board.cell(static_cast<int>(start / 4)), kDirections[start % 4]});
  }
  const auto on_map = [&](Cell cell) { return map.board.contains(cell); };
  for (const pb::Warp& record : saved.warps()) {
    const Warp& warp = map.warps.emplace_back(from_wire(record));
    require_intact(
        on_map(warp.cell) && (!warp.exits || std::all_of(warp.exits->begin(), warp.exits->end(), on_map)),
        "a warp is off the map");
  }
  map.exact_starts = saved.exact_starts();
  find_reachable_cells(map);
  return map;
}

void save_game(const Game& game, saved::Game& out) {
  write_keyframe(game, *out.mutable_visible());
  out.set_random(game.random.state);
  for (const SeatId seat : game.seated()) {
    const Snake& snake = game.snakes[seat];
    saved::Snake& hidden = *out.add_snakes();
    hidden.set_seat(seat);
    hidden.set_meals(snake.meals);
    hidden.set_away_ms(snake.away_ms);
    hidden.set_away_columns(snake.away_columns);
    hidden.set_born_at(snake.born_at);
    hidden.set_died_at(snake.died_at);
  }
  for (const Expiry& expiry : game.expiries) {
    saved::Expiry& timer = *out.add_expiries();
    timer.set_x(expiry.cell.x);
    timer.set_y(expiry.cell.y);
    timer.set_at(expiry.at);
    timer.set_skin(expiry.skin);
  }
  for (const int edge : {game.safe.left, game.safe.top, game.safe.right, game.safe.bottom})
    out.add_safe_zone(edge);
  out.set_course_cursor(game.course.cursor);
  out.set_course_lane(game.course.lane);
  out.set_course_scrolled_at(game.course.scrolled_at);
  for (const CoursePiece& piece : game.course.ahead) {
    saved::CoursePiece& ahead = *out.add_course_ahead();
    ahead.set_x(piece.cell.x);
    ahead.set_y(piece.cell.y);
    ahead.set_ground(static_cast<pb::Ground>(piece.ground));
    ahead.set_item(static_cast<pb::ItemKind>(piece.item));
  }
  out.set_entrants(game.entrants.bits());
  out.set_entrant_count(game.entrant_count);
  out.set_round_placed_at(game.round_placed_at);
  out.set_awaiting_heat(game.awaiting_heat.bits());
  out.set_hash(hash_of(game));
}

Game load_game(const saved::Game& saved, const Rules& rules) {
  View view;
  require_intact(apply_keyframe(view, saved.visible()), "the board does not match its check value");
  Game game = new_game(rules, 0);
  load_visible(view, game);
  load_hidden(saved, game);
  require_intact(hash_of(game) == saved.hash(), "the game does not match its hash");
  return game;
}

void save_inputs(const Inputs& inputs, saved::Entry& out) {
  out.set_leave(inputs.leave.bits());
  out.set_join(inputs.join.bits());
  out.set_respawn(inputs.respawn.bits());
  out.set_away(inputs.away.bits());
  out.set_turned(inputs.turned.bits());
  std::size_t count = 0;
  for (const SeatId seat : inputs.turned) pack(*out.mutable_turns(), count++, inputs.turns[seat]);
  for (const SeatId seat : inputs.join) {
    if (inputs.teams[seat] != 0) out.mutable_teams()->push_back(static_cast<char>(inputs.teams[seat]));
  }
}

Inputs load_inputs(const saved::Entry& entry, const Rules& rules) {
  Inputs inputs{SeatSet(entry.leave()), SeatSet(entry.join()), SeatSet(entry.respawn()),
                SeatSet(entry.away())};
  const SeatSet turned(entry.turned());
  require_intact(static_cast<int>(std::bit_width(entry.leave() | entry.join())) <= rules.seats &&
                     entry.turns().size() == packed_bytes(turned.size()),
                 "a journal entry does not fit the room");
  std::size_t count = 0;
  for (const SeatId seat : turned) inputs.turn(seat, unpack(entry.turns(), count++));
  if (rules.teams == 0) return inputs;
  require_intact(std::ssize(entry.teams()) == inputs.join.size(), "a journal entry lacks its teams");
  count = 0;
  for (const SeatId seat : inputs.join) {
    inputs.teams[seat] = static_cast<TeamId>(entry.teams()[count++]);
    require_intact(inputs.teams[seat] >= 1 && inputs.teams[seat] <= rules.teams, "a team is impossible");
  }
  return inputs;
}

}  // namespace snakepit::server
