#include "common/engine/rules.hpp"

#include "common/grid/random.hpp"
#include "common/grid/ranges.hpp"

namespace snakepit {
namespace {

using std::chrono::milliseconds;

// `value` if it is given and in range, else `fallback`.
int setting(const char* name, std::int64_t value, Range range, int fallback) {
  if (value == 0) return fallback;
  if (range.contains(value)) return static_cast<int>(value);
  throw std::invalid_argument(std::string("The ") + name + " must be from " + std::to_string(range.least) +
                              " to " + std::to_string(range.most) + ", not " + std::to_string(value) + ".");
}

void refuse_if(bool wrong, const char* sentence) {
  if (wrong) throw std::invalid_argument(sentence);
}

int integer_root(int square) {
  int root = 0;
  while ((root + 1) * (root + 1) <= square) ++root;
  return root;
}

// The first built-in maps have no warps, so every client can play them.
std::shared_ptr<const Map> default_map(std::uint64_t seed) {
  static const auto kMaps = [] {
    std::array<std::shared_ptr<const Map>, kDefaultMaps> maps;
    for (std::size_t i = 0; i < maps.size(); ++i)
      maps[i] = std::make_shared<Map>(read_map(built_in_maps()[i].text));
    return maps;
  }();
  return kMaps[mix(seed) % kMaps.size()];
}

void choose_board(Rules& rules, const Overrides& overrides, std::uint64_t seed) {
  const bool sized = overrides.width != 0 || overrides.height != 0;
  const bool generated =
      (overrides.random_map && !rules.scrolls) || (rules.needs_map && sized && !overrides.map);
  if (generated && !sized) rules.board = board_for(rules, rules.seats);
  rules.board.width = setting("width", overrides.width, kSideRange, rules.board.width);
  rules.board.height = setting("height", overrides.height, kSideRange, rules.board.height);
  rules.board.wrap = overrides.wrap.value_or(rules.board.wrap);
  refuse_if(rules.scrolls && rules.board.wrap, "The edges of a scrolling course cannot wrap.");
  refuse_if(rules.scrolls && overrides.map,
            "A scrolling course builds itself, so the only map it takes is random.");
  refuse_if(overrides.map && sized, "A map has its own size: leave out the width and height.");

  rules.map = overrides.map;
  if (generated) {
    rules.map = std::make_shared<Map>(generate_arena(rules.board, seed));
  } else if (rules.needs_map && !rules.map) {
    rules.map = default_map(seed);
  }
  if (rules.map && overrides.wrap && overrides.wrap != rules.map->board.wrap)
    rules.map = std::make_shared<Map>(with_wrap_switched(*rules.map));
  if (rules.map) {
    rules.board = rules.map->board;
    rules.starts_stacked |= rules.map->exact_starts;
  }
  if (rules.map || sized) {
    rules.crowded_side = 0;
    rules.grows = false;
  }
}

void choose_battlesnake(Rules& rules) {
  constexpr Board kStandardBoard{11, 11};
  // Battlesnake's setting is 15, but its comparison makes the real chance 14%.
  constexpr int kFoodPercent = 14;
  refuse_if(!rules.standard_opening, "Battlesnake's rules need the mode duel or constrictor.");
  rules.battlesnake = true;
  rules.board = kStandardBoard;
  rules.crowded_side = 0;
  rules.grows = rules.food_grows = false;
  rules.extra_percent = kFoodPercent;
}

void choose_sides(Rules& rules, const Overrides& overrides) {
  rules.teams = setting("number of teams", overrides.teams, kTeamsRange, 0);
  rules.teammates_overlap = rules.teams != 0 && !overrides.teammates_collide;
  refuse_if(rules.teams > rules.seats, "There are more teams than seats.");
  rules.heat_size = setting("heat size", overrides.heat_size, kHeatSizeRange, 0);
  if (rules.heat_size == 0) return;
  refuse_if(rules.play != Play::Rounds,
            "A knockout needs a mode with rounds: choose duel, constrictor or endless.");
  refuse_if(rules.teams != 0, "A knockout is for single players: leave out the teams or the heat size.");
  refuse_if(rules.first_to != 0 || rules.match_ticks != 0,
            "A knockout ends with its final: leave out the first-to target and the match length.");
}

// With slower ticks a wait lasts the same time as at the default tick; with faster ones, the same ticks.
Tick ticks_of_wait(Tick at_default, milliseconds tick) {
  return std::clamp<Tick>(static_cast<Tick>(at_default * Rules{}.tick / tick), 2, at_default);
}

}  // namespace

std::span<const Mode> modes() {
  static const std::array kModes{
      Mode{"classic", "Eat, grow, and keep off the walls and each other.", {}},
      Mode{"wrap",
           "No walls: leave one edge and come in at the other.",
           {.board = {30, 17, true},
            .tail = Tail::Vacates,
            .growth = Growth::Next,
            .first_start = {{-2, 0}, Direction::Up},
            .first_body = Direction::Right,
            .food_points = 1}},
      Mode{"maze", "Thread the corridors; gaps in the border wrap.", {.needs_map = true, .start_length = 5}},
      Mode{"duel",
           "Rounds on a small board. Eat or starve; the last alive wins.",
           {.board = {11, 11},
            .crowded_side = 19,
            .tail = Tail::Vacates,
            .growth = Growth::Next,
            .play = Play::Rounds,
            .starts_stacked = true,
            .standard_opening = true,
            .food_points = 1,
            .food = 1,
            .extra_percent = 15,
            .max_extra = 256,
            .health = true}},
      Mode{"naga",
           "Gems, poison, shed skins, and a charmer who takes your turns.",
           {.extra_percent = 8, .max_extra = 4, .varied_extras = true, .charmer = true, .meals_to_shed = 5}},
      Mode{"endless",
           "Outrun a scrolling course. The furthest wins.",
           {.play = Play::Rounds, .max_length = 12, .food_points = 5, .scrolls = true}},
      Mode{"constrictor",
           "No food, and tails never move. Wall the others in.",
           {.board = {19, 19},
            .crowded_side = 27,
            .tail = Tail::Vacates,
            .growth = Growth::Next,
            .play = Play::Rounds,
            .starts_stacked = true,
            .standard_opening = true,
            .food_points = 1,
            .constricts = true}},
  };
  return kModes;
}

const Mode& mode_named(std::string_view name) {
  std::string names;
  for (const Mode& mode : modes()) {
    if (mode.name == name) return mode;
    names.append(names.empty() ? "" : ", ").append(mode.name);
  }
  throw std::invalid_argument("There is no such mode. Choose from " + names + ".");
}

Rules rules_for(const Mode& mode, const Overrides& overrides, std::uint64_t seed) {
  Rules rules = mode.rules;
  rules.version = overrides.version;
  rules.grows = rules.version >= 2;
  rules.food_grows = rules.version >= 2 && overrides.food == 0;
  rules.standard_opening &= rules.version >= 2;
  if (overrides.battlesnake) choose_battlesnake(rules);
  rules.seats = setting("number of seats", overrides.seats, kSeatsRange, rules.seats);
  rules.food = setting("food count", overrides.food, kFoodRange, rules.food);
  rules.tick = milliseconds(
      setting("tick in ms", overrides.tick_ms, kTickMsRange, static_cast<int>(rules.tick.count())));
  rules.first_to = setting("first-to target", overrides.first_to, kFirstToRange, 0);
  const std::chrono::seconds match(
      setting("match length in seconds", overrides.match_seconds, kMatchSecondsRange, 0));
  rules.match_ticks = static_cast<Tick>((match + rules.tick - milliseconds(1)) / rules.tick);
  rules.countdown_ticks = overrides.no_waits ? 1 : ticks_of_wait(rules.countdown_ticks, rules.tick);
  rules.results_ticks = overrides.no_waits ? 1 : ticks_of_wait(rules.results_ticks, rules.tick);
  rules.speed_up = overrides.speed_up.value_or(rules.needs_map && rules.seats == 1);
  rules.royale = overrides.royale;
  refuse_if(rules.royale && !rules.health, "Royale needs a mode with health: choose duel.");
  refuse_if(rules.constricts && overrides.food != 0, "Constrictor has no food: leave out the food count.");
  choose_sides(rules, overrides);
  choose_board(rules, overrides, seed);
  return rules;
}

Board board_for(const Rules& rules, int snakes) {
  constexpr int kUsualCrowd = kDefaultSeats;
  constexpr int kSnakesForEachStep = 6;
  Board board = rules.board;
  const bool square = rules.crowded_side != 0;
  if (square && snakes > kUncrowdedSnakes) board.width = board.height = rules.crowded_side;
  if (!rules.grows || snakes <= kUsualCrowd) return board;
  const int crowd = (snakes + kSnakesForEachStep - 1) / kSnakesForEachStep * kSnakesForEachStep;
  if (square) {
    // Starts lie on a ring, about five cells apart.
    board.width = board.height = std::max(rules.crowded_side, (3 + 5 * crowd / 4) | 1);
  } else if (rules.scrolls) {
    board.height = 3 * crowd / 2;
  } else {
    // Each snake keeps the area that it has in a usual crowd.
    board.width = integer_root(board.width * board.width * crowd / kUsualCrowd);
    board.height = integer_root(board.height * board.height * crowd / kUsualCrowd);
  }
  return board;
}

Board tile_extent(const Rules& rules) {
  const Board largest =
      board_for(rules, rules.heat_size != 0 ? std::min(rules.heat_size, rules.seats) : rules.seats);
  return {largest.width + (rules.scrolls ? rules.max_length + 1 : 0), largest.height};
}

}  // namespace snakepit
