// A mode is a row of settings. A room's rules are its mode's row with the room's overrides.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "common/engine/map.hpp"

namespace snakepit {

// Raise it with any change that makes the same inputs give another game. Keep the old behaviour for saved
// games in rules_for(): a saved game plays on under the version that it began with.
// Version 2 adds Rules::grows, Rules::food_grows and Rules::standard_opening.
constexpr std::uint32_t kRulesVersion = 2;

// A round of more snakes than this is played on Rules::crowded_side, where the mode has one.
constexpr int kUncrowdedSnakes = 4;
constexpr int kDefaultSeats = 12;

enum class Tail : std::uint8_t { Solid, Vacates };
enum class Growth : std::uint8_t { Now, Next };
enum class Play : std::uint8_t { DropIn, Rounds };

struct Rules {
  std::uint32_t version = kRulesVersion;
  Board board{30, 20};
  int crowded_side = 0;  // Of a square, or 0.
  bool grows = false;    // With a crowd of more than the default seats. See board_for().
  bool needs_map = false;
  Tail tail = Tail::Solid;
  Growth growth = Growth::Now;
  Play play = Play::DropIn;

  int start_length = 3;
  bool starts_stacked = false;
  bool standard_opening = false;                // Battlesnake's starts and first food.
  Start first_start{{0, 0}, Direction::Right};  // From the board's centre.
  Direction first_body = Direction::Left;       // From the first snake's head to its tail.
  int max_length = kMaxSide * kMaxSide;

  int food_points = 10;
  int food = 0;             // Kept on the board; 0 for one to every two snakes.
  bool food_grows = false;  // To one for every four snakes.
  int extra_percent = 0;    // The chance, each tick, of one more item.
  int max_extra = 0;
  bool varied_extras = false;  // Drawn from the item table, not all fruit.

  bool health = false;
  bool royale = false;
  bool charmer = false;
  int meals_to_shed = 0;
  bool scrolls = false;
  bool speed_up = false;
  bool constricts = false;  // No food, and every snake grows on every tick.
  bool battlesnake = false;
  bool moves_only = false;  // For looking ahead: step() moves the snakes, and adds and ends nothing.

  int teams = 0;
  bool teammates_overlap = false;
  int heat_size = 0;  // 0 unless each match is a knockout.

  int seats = kDefaultSeats;
  std::chrono::milliseconds tick{150};
  Tick countdown_ticks = 16;
  Tick results_ticks = 20;
  Tick match_ticks = 0;
  int first_to = 0;

  std::shared_ptr<const Map> map;
};

struct Mode {
  std::string_view name;
  std::string_view summary;
  Rules rules;
};

std::span<const Mode> modes();

// Throws std::invalid_argument, naming the modes.
const Mode& mode_named(std::string_view name);

// 0 or nothing leaves the mode's value.
struct Overrides {
  std::uint32_t version = kRulesVersion;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t seats = 0;
  std::int64_t food = 0;
  std::int64_t tick_ms = 0;
  std::int64_t match_seconds = 0;
  std::int64_t first_to = 0;
  std::int64_t teams = 0;
  std::int64_t heat_size = 0;
  std::optional<bool> wrap;
  std::optional<bool> speed_up;
  bool royale = false;
  bool battlesnake = false;
  bool teammates_collide = false;
  bool no_waits = false;  // Countdowns and results last one tick, for bots.
  bool random_map = false;
  std::shared_ptr<const Map> map;
};

// The seed picks or generates the map. Throws std::invalid_argument with a sentence.
Rules rules_for(const Mode& mode, const Overrides& overrides, std::uint64_t seed);

inline std::span<const Warp> warps_of(const Rules& rules) {
  return rules.map ? std::span<const Warp>(rules.map->warps) : std::span<const Warp>();
}

// The board for this many snakes.
Board board_for(const Rules& rules, int snakes);

// The columns and rows of tiles that a game needs with every seat filled.
Board tile_extent(const Rules& rules);

}  // namespace snakepit
