// How a board shows where its warps lead.
#pragma once

#include "common/view/view.hpp"

namespace snakepit::client {

// The letter that a group's cells share, or '?' if the server draws the exit at random.
char warp_letter(const Warp& warp);
// One of kSnakeColours, the same for a whole group.
std::uint32_t warp_rgb(const Warp& warp);

struct WarpExit {
  Cell cell;
  const Warp* warp;
};
// The exits that have no warp of their group nearby to show where they are: those of one-way warps.
std::vector<WarpExit> one_way_exits(const View& view);

}  // namespace snakepit::client
