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

void choose_board(Rules& rules, const Overrides& overrides, std::uint64_t seed) {
  const bool sized = overrides.width != 0 || overrides.height != 0;
  const bool generated =
      (overrides.random_map && !rules.scrolls) || (rules.needs_map && sized && !overrides.map);
  if (generated && rules.crowded_side != 0 && rules.seats > kUncrowdedSnakes && !sized) {
    rules.board.width = rules.board.height = rules.crowded_side;
  }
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
    rules.map = std::make_shared<Map>(read_map(built_in_maps()[mix(seed) % built_in_maps().size()].text));
  }
  if (rules.map && overrides.wrap && overrides.wrap != rules.map->board.wrap) {
    Map changed = *rules.map;
    changed.board.wrap = !changed.board.wrap;
    find_reachable_cells(changed);
    rules.map = std::make_shared<Map>(std::move(changed));
  }
  if (rules.map) rules.board = rules.map->board;
  if (rules.map || sized) rules.crowded_side = 0;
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
  choose_board(rules, overrides, seed);
  return rules;
}

}  // namespace snakepit
