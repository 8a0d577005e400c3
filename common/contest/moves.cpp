#include "common/contest/moves.hpp"

#include <fmt/format.h>

namespace snakepit::contest {
namespace {

std::string what_killed(const View& view, const Death& death) {
  const MemberView* member = death.killer ? view.room.member(*death.killer) : nullptr;
  const std::string killer = member != nullptr ? member->name : "another snake";
  switch (death.cause) {
    case Cause::Wall:
      return death.ground == Ground::Open ? "off the board" : fmt::format("into a {}", name_of(death.ground));
    case Cause::Self: return "into its own body";
    case Cause::Snake: return "into the body of " + killer;
    case Cause::Head: return fmt::format("head-on into {}, which was as long or longer,", killer);
    case Cause::Starved: return "and starved";
    case Cause::Hazard: return "and lost its last health to a hazard";
    case Cause::Filled: return "and filled the board";
    case Cause::Left: return "and left the game";
    case Cause::None: break;
  }
  return "and died";
}

}  // namespace

PlayedMove play_move(const View& view, SeatId seat, std::optional<Direction> wanted) {
  const SnakeView& snake = view.snakes[seat];
  if (!wanted) return {snake.heading};
  // A snake can spawn with its second cell to one side, so check that cell as well as the heading.
  const bool reverses = snake.body.size() > 1 && (wanted == opposite(snake.heading) ||
                                                  view.next(snake.body[0], *wanted) == snake.body[1]);
  if (!reverses || view.room.battlesnake) return {*wanted};
  return {snake.heading, fmt::format("[went straight on] {} is a reversal, so the snake went {}",
                                     name_of(*wanted), name_of(snake.heading))};
}

std::string death_line(const View& view, const Death& death, const Notation& notation) {
  return fmt::format("[died] went {} {} at {}", name_of(view.snakes[death.seat].heading),
                     what_killed(view, death), notation.place(view.board, death.cell));
}

}  // namespace snakepit::contest
