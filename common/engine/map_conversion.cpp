// Turns any map into one that the text form can hold.
#include <utility>

#include "common/engine/map_reading.hpp"

namespace snakepit {
namespace {

// Only a Nibbles level has both warps and exact starts. Each mouth's marked cell comes first.
void shrink_mouths(Map& map) {
  const std::vector<Warp> cells = std::exchange(map.warps, {});
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i % (kNibblesMouthSide * kNibblesMouthSide) == 0) {
      map.warps.push_back(cells[i]);
    } else {
      map.ground[map.index(cells[i].cell)] = Ground::Open;
    }
  }
}

// So that the first pair is lettered A, even if random warps have the group 0.
void number_pairs_from_zero(Map& map) {
  int group = -1;
  std::optional<int> last;
  for (Warp& warp : map.warps) {
    if (!warp.exits) continue;
    if (std::exchange(last, warp.group) != warp.group) ++group;
    warp.group = group;
  }
}

std::string with_border(std::string_view text, int width) {
  const std::string wall = std::string(width + 2, '#') + '\n';
  std::string bordered = wall;
  for (; !text.empty(); text.remove_prefix(width + 1))
    bordered.append("#").append(text.substr(0, width)).append("#\n");
  return bordered + wall;
}

}  // namespace

MapReview review_map(const Map& map) {
  Map plain = map;
  std::string note;
  if (map.exact_starts && !map.warps.empty()) {
    shrink_mouths(plain);
    note = "Its warps were two cells wide, and are now one.";
  }
  number_pairs_from_zero(plain);
  std::string text = draw_map(plain);
  if (!map.board.wrap && has_gap_in_border(map)) {
    if (std::max(map.board.width, map.board.height) + 2 <= kMaxSide) {
      text = with_border(text, map.board.width);
    } else {
      note = "There is no room for a border, so its edges now wrap.";
    }
  }
  MapReview review = review_map(text);
  review.note = note;
  return review;
}

}  // namespace snakepit
