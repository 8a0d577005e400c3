// The endless course. Each feature keeps a lane clear, and the open gap before it is wide enough to
// reach that lane from the last one without falling behind. So a way through always exists.
#include <bitset>
#include <utility>

#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"
#include "common/engine/tables.hpp"

namespace snakepit {
namespace {

constexpr int kWarmUpColumns = 45;
constexpr int kChasmPercent = 20;
constexpr int kObstaclePercent = 50;
constexpr int kFeatureWidth = 2;  // Of a chasm, and of the widest obstacle.
constexpr int kNarrowestGap = 3;
constexpr int kWidestShift = 7;
constexpr int kColumnsForEachExtraObstacle = 100;

int scroll_ticks_at(int column) { return column < 8 ? 4 : column < 70 ? 3 : 2; }

// Moves the lane and the cursor. For each column scrolled, a snake has that many ticks less one to go
// sideways.
void leave_gap(Game& game) {
  Course& course = game.course;
  const int lane =
      std::clamp(course.lane + game.random.between(-kWidestShift, kWidestShift), 1, game.board.height - 2);
  const int sideways = scroll_ticks_at(course.cursor + kWidestShift) - 1;
  course.cursor += std::max(kNarrowestGap, (std::abs(lane - course.lane) + sideways - 1) / sideways);
  course.lane = lane;
}

bool beside_lane(const Course& course, int y) { return std::abs(y - course.lane) <= 1; }

void build_chasm(Game& game, int last_lane) {
  Course& course = game.course;
  for (int y = 0; y < game.board.height; ++y) {
    for (int x = 0; x < kFeatureWidth && !beside_lane(course, y); ++x) {
      course.ahead.add({.cell = {course.cursor + x, y}, .ground = Ground::Chasm});
    }
  }
  // The arc rises from the side of the last lane, crosses the bridge, and falls again.
  const int bend = last_lane < course.lane ? -1 : 1;
  for (int x = -2; x < kFeatureWidth + 2; ++x) {
    const int y = course.lane + bend * (x < 0 ? -x : std::max(0, x - kFeatureWidth + 1));
    if (y >= 0 && y < game.board.height)
      course.ahead.add({.cell = {course.cursor + x, y}, .item = Item::Rune});
  }
  course.cursor += kFeatureWidth;
}

void build_obstacles(Game& game, int last_lane) {
  Course& course = game.course;
  const int height = game.board.height;
  const int extra = std::min(course.cursor / kColumnsForEachExtraObstacle, 3);
  std::bitset<kMaxSide> taken;
  for (int i = 0; i < (4 + extra) * height / 20 + 1; ++i) {
    const auto kind = draw_weighted<Ground>(game.random);
    const ObstacleRow row = row_of(kind);
    const int top = i == 0 ? last_lane : game.random.below(height);
    bool clear = top + row.height <= height;
    for (int y = top; clear && y < top + row.height; ++y) clear = !taken[y] && !beside_lane(course, y);
    for (int n = 0; clear && n < row.width * row.height; ++n) {
      taken[top + n / row.width] = true;
      course.ahead.add({.cell = {course.cursor + n % row.width, top + n / row.width}, .ground = kind});
    }
  }
  course.cursor += kFeatureWidth;
}

void build_stretch(Game& game) {
  Course& course = game.course;
  for (int runes = game.random.between(3, 6); runes > 0; --runes) {
    course.ahead.add({.cell = {course.cursor++, course.lane}, .item = Item::Rune});
  }
}

void build_feature(Game& game) {
  const int last_lane = game.course.lane;
  leave_gap(game);
  const int roll = game.random.below(100);
  if (roll < kChasmPercent && game.course.cursor >= kWarmUpColumns) {
    build_chasm(game, last_lane);
  } else if (roll >= kChasmPercent && roll < kChasmPercent + kObstaclePercent) {
    build_obstacles(game, last_lane);
  } else {
    build_stretch(game);
  }
}

void reveal(Game& game, Events& events) {
  game.course.ahead.remove_if([&](const CoursePiece& piece) {
    if (!game.board.contains(piece.cell)) return false;
    if (piece.ground != Ground::Open) set_ground(game, piece.cell, piece.ground, events);
    if (piece.item != Item::None) set_item(game, piece.cell, piece.item, events);
    return true;
  });
}

void fill_window(Game& game, Events& events) {
  reveal(game, events);
  while (game.course.cursor <= game.board.origin + game.board.width) {
    build_feature(game);
    reveal(game, events);
  }
  const int scroll_ticks = scroll_ticks_at(game.board.origin);
  events.progressed |= game.progress.scroll_ticks != scroll_ticks;
  game.progress.scroll_ticks = scroll_ticks;
}

void cull_column(Game& game) {
  for (Cell cell{game.board.origin, 0}; cell.y < game.board.height; ++cell.y) {
    take_item(game, cell);
    game.cell_sum -= ground_term(std::exchange(game.tiles[cell].ground, Ground::Open), cell);
  }
}

}  // namespace

void start_course(Game& game, Events& events) {
  constexpr int kOpenColumnsAtStart = 16;
  game.course.cursor = kOpenColumnsAtStart;
  game.course.lane = game.board.height / 2;
  fill_window(game, events);
}

void scroll_course(Game& game, Events& events) {
  if (!game.rules.scrolls || game.tick < game.course.scrolled_at + game.progress.scroll_ticks) return;
  game.course.scrolled_at = game.tick;
  cull_column(game);
  ++game.board.origin;
  events.scrolled = true;
  fill_window(game, events);
}

}  // namespace snakepit
