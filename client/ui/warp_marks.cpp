#include "client/ui/warp_marks.hpp"

#include <algorithm>

namespace snakepit::client {

char warp_letter(const Warp& warp) { return warp.exits ? static_cast<char>('A' + warp.group % 26) : '?'; }

std::uint32_t warp_rgb(const Warp& warp) {
  constexpr std::array<std::size_t, 6> kBrightest{10, 11, 5, 4, 7, 1};
  return kSnakeColours[kBrightest[static_cast<std::size_t>(warp.group) % kBrightest.size()]].rgb;
}

std::vector<WarpExit> one_way_exits(const View& view) {
  constexpr int kNearby = 4;
  std::vector<WarpExit> exits;
  for (const Warp& warp : view.warps) {
    if (!warp.exits) continue;
    for (const Cell cell : *warp.exits) {
      const auto shows_it = [&](const Warp& other) {
        return other.group == warp.group && view.board.distance(other.cell, cell) <= kNearby;
      };
      const auto same = [&](const WarpExit& exit) { return exit.cell == cell; };
      if (view.tiles[cell].ground == Ground::Open &&
          std::none_of(view.warps.begin(), view.warps.end(), shows_it) &&
          std::none_of(exits.begin(), exits.end(), same))
        exits.push_back({cell, &warp});
    }
  }
  return exits;
}

}  // namespace snakepit::client
