// The board of a drop-in game grows to the right and downwards as players arrive.
#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"

namespace snakepit {
namespace {

// Whether a snake may lie across a wrapping edge, where new cells would cut it in two.
bool edge_in_use(const Game& game) {
  const Board& board = game.board;
  const auto joined = [&](Cell a, Cell b) {
    return game.tiles[a].snake != Tile::kNoSnake && game.tiles[b].snake != Tile::kNoSnake;
  };
  bool in_use = false;
  for (int y = 0; y < board.height; ++y) in_use |= joined({0, y}, {board.width - 1, y});
  for (int x = 0; x < board.width; ++x) in_use |= joined({x, 0}, {x, board.height - 1});
  return board.wrap && in_use;
}

}  // namespace

void grow_board(Game& game, Events& events) {
  const Rules& rules = game.rules;
  if (rules.seats <= kDefaultSeats || !rules.grows || rules.play != Play::DropIn) return;
  const Board wanted = board_for(rules, game.seated().size());
  if (wanted.area() <= game.board.area() || edge_in_use(game)) return;
  game.board = wanted;
  game.safe = {0, 0, wanted.width, wanted.height};
  events.redraw = true;
}

}  // namespace snakepit
