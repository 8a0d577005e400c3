// The kinds of item and obstacle. A new kind is an enumerator, a row here, and its look in each client.
#pragma once

#include "common/grid/kinds.hpp"
#include "common/grid/random.hpp"

namespace snakepit {

struct ItemRow {
  int points = 0;  // Times the mode's food_points.
  int growth = 0;
  Tick lifetime = 0;  // 0 for one that stays.
  int weight = 0;     // In the draw for naga's extra items.
  bool wards = false;
};

constexpr ItemRow row_of(Item item) {
  switch (item) {
    case Item::None: break;
    case Item::Fruit: return {.points = 1, .growth = 1, .weight = 3};
    case Item::Gem: return {.points = 5, .growth = 1, .lifetime = 55, .weight = 5};
    case Item::Poison: return {.points = 0, .growth = -3, .lifetime = 60, .weight = 3};
    case Item::Flute: return {.points = 1, .growth = 0, .lifetime = 70, .weight = 2, .wards = true};
    case Item::Rune: return {.points = 1, .growth = 1};
  }
  return {};
}

struct ObstacleRow {
  int width = 0;
  int height = 0;
  int weight = 0;  // In arenas and on the course. 0 for ground that is no obstacle.
};

constexpr ObstacleRow row_of(Ground ground) {
  switch (ground) {
    case Ground::Rock: return {.width = 1, .height = 1, .weight = 4};
    case Ground::Stump: return {.width = 1, .height = 2, .weight = 3};
    case Ground::Boulder: return {.width = 2, .height = 2, .weight = 3};
    case Ground::Open:
    case Ground::Wall:
    case Ground::Hazard:
    case Ground::Chasm:
    case Ground::Skin:
    case Ground::Warp: break;
  }
  return {};
}

// A kind of Item or Ground, by the weights of its table.
template <typename Kind>
Kind draw_weighted(Random& random) {
  constexpr int kKinds = 256;
  constexpr int kTotal = [] {
    int total = 0;
    for (int kind = 0; kind < kKinds; ++kind) total += row_of(static_cast<Kind>(kind)).weight;
    return total;
  }();
  int kind = 0;
  for (int left = random.below(kTotal); (left -= row_of(static_cast<Kind>(kind)).weight) >= 0;) ++kind;
  return static_cast<Kind>(kind);
}

}  // namespace snakepit
