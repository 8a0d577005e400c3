// Where the player's own head is expected on the ticks that no snapshot has shown yet. It is only drawn:
// it decides nothing.
#pragma once

#include <span>

#include "client/gui/motion/timeline.hpp"
#include "client/session/pending_turns.hpp"

namespace snakepit::client::gui {

struct Move {
  Direction way;
  Vec jump;  // From the next cell that way to where the move ended. Zero but through a warp.
};

struct PathAhead {
  static constexpr int kMoves = 3;

  std::array<Move, kMoves> moves{};  // From the next tick on.
  int clear = 0;                     // How many come before the first wall or body.
};

// The snake must be on the board.
PathAhead path_ahead(const View& view, SeatId seat, std::span<const PendingTurn> turns,
                     const TickTiming& timing);

}  // namespace snakepit::client::gui
