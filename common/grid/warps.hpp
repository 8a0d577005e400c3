// Where a move leads on a board with warps.
#pragma once

#include <algorithm>
#include <span>

#include "common/grid/kinds.hpp"

namespace snakepit {

// Null if that cell is no warp.
inline const Warp* warp_at(std::span<const Warp> warps, Cell cell) {
  const auto found = std::find_if(warps.begin(), warps.end(), [&](const Warp& w) { return w.cell == cell; });
  return found == warps.end() ? nullptr : &*found;
}

// Where a head lands that enters `cell`: the cell itself, unless it is a warp with a known exit.
inline Cell through_warp(std::span<const Warp> warps, Cell cell, Direction heading) {
  const Warp* warp = warp_at(warps, cell);
  return warp != nullptr && warp->exits ? (*warp->exits)[static_cast<std::size_t>(heading)] : cell;
}

}  // namespace snakepit
