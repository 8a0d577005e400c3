#include "common/lookahead/position.hpp"

#include "common/engine/field.hpp"

namespace snakepit {
namespace {

// The engine finds warps in a map. The ground is left open, for copy_view() to fill in.
std::shared_ptr<const Map> map_of_warps(const View& view) {
  const auto area = static_cast<std::size_t>(view.board.area());
  return std::make_shared<Map>(Map{.board = view.board,
                                   .ground = std::vector<Ground>(area),
                                   .warps = view.warps,
                                   .reachable = std::vector<bool>(area, true)});
}

// A mode that this version does not know is played by the traits alone.
Rules rules_seen(const View& view) {
  const auto mode =
      std::find_if(modes().begin(), modes().end(), [&](const Mode& m) { return m.name == view.room.mode; });
  Rules rules = mode != modes().end() ? mode->rules : Rules{};
  rules.board = view.board;
  rules.crowded_side = 0;
  rules.tail = view.traits.solid_tail ? Tail::Solid : Tail::Vacates;
  rules.health = view.traits.health;
  rules.scrolls = view.traits.scrolls;
  rules.seats = static_cast<int>(view.snakes.size());
  rules.teams = view.progress.teams;
  rules.teammates_overlap = view.traits.teammates_overlap;
  rules.moves_only = true;
  // The tiles left of a scrolling board hold the tails.
  if (rules.scrolls) rules.max_length = std::min(rules.max_length, kMaxSide);
  // A view does not show when the next skin is due.
  rules.meals_to_shed = 0;
  if (!view.warps.empty() && !rules.scrolls) rules.map = map_of_warps(view);
  return rules;
}

}  // namespace

void copy_view(const View& view, Game& game) {
  Events unseen;
  clear_board(game, view.board, unseen);
  game.tick = view.tick;
  game.progress = view.progress;
  for (Cell cell{0, 0}; cell.y < view.board.height; ++cell.y) {
    for (cell.x = view.board.origin; view.board.contains(cell); ++cell.x) {
      if (view.tiles[cell].ground != game.tiles[cell].ground)
        set_ground(game, cell, view.tiles[cell].ground, unseen);
    }
  }
  for (const PlacedItem& placed : view.items) set_item(game, placed.cell, placed.item, unseen);
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    const SnakeView& seen = view.snakes[seat];
    if (seen.state > SnakeState::Dead) throw std::invalid_argument("a snake is in an unknown state");
    set_state(game, seat, seen.state, unseen);
    set_away(game, seat, seen.away, unseen);
    Snake& snake = game.snakes[seat];
    static_cast<Status&>(snake) = seen;
    snake.heading = seen.heading;
    snake.health = seen.health;
    if (!seen.body.empty()) lay_body(game, seat, std::vector(seen.body.begin(), seen.body.end()));
  }
}

Game game_from(const View& view) {
  Game game = new_game(rules_seen(view), 0);
  copy_view(view, game);
  game.progress.phase = Phase::Playing;
  return game;
}

}  // namespace snakepit
