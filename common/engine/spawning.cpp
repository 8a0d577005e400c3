// Where new snakes appear.
#include <tuple>

#include "common/engine/field.hpp"
#include "common/engine/phases.hpp"

namespace snakepit {
namespace {

constexpr int kRunAhead = 5;
constexpr int kMovesFromOtherHeads = 5;
constexpr int kRandomPlaces = 40;
constexpr int kScannedCells = 1024;

struct Place {
  Start start;
  Direction tailward = Direction::Left;
  int run = 0;        // Up to kRunAhead. 0 means that a snake cannot start here.
  int clearance = 0;  // From other heads to any of its cells, up to kMovesFromOtherHeads.
  int cells = 0;      // That fit in a line; the rest of the snake comes out as it moves.

  auto rank_key() const { return std::tuple(std::min(run, clearance), run, clearance, cells); }
};

int cells_wanted(const Game& game) { return game.rules.starts_stacked ? 1 : game.rules.start_length; }

bool fair(const Place& place) { return place.run == kRunAhead && place.clearance == kMovesFromOtherHeads; }
bool ideal(const Game& game, const Place& place) { return fair(place) && place.cells == cells_wanted(game); }

Place assess(const Game& game, Start start, Direction tailward) {
  const Board& board = game.board;
  Place place{.start = start, .tailward = tailward, .clearance = kMovesFromOtherHeads};
  if (!vacant(game, start.head)) return {};
  // On a small wrapping board, the cells ahead and the body must not overlap.
  const int line = !board.wrap ? kMaxSide : offset(start.heading).x != 0 ? board.width : board.height;
  for (Cell cell = start.head; place.cells < std::min(cells_wanted(game), line - 1) && vacant(game, cell);
       ++place.cells) {
    for (const SeatId other : game.placed()) {
      place.clearance = std::min(place.clearance, board.distance(cell, game.snakes[other].head));
    }
    cell = board.next(cell, tailward);
  }
  place.run = clear_run(game, start.head, start.heading, std::min(kRunAhead, line - place.cells));
  return place.run > 0 ? place : Place{};
}

Place assess(const Game& game, Start start) { return assess(game, start, opposite(start.heading)); }

std::span<const Start> named_starts(const Game& game) {
  return game.rules.map ? std::span<const Start>(game.rules.map->starts) : std::span<const Start>();
}

Place first_place(const Game& game) {
  const Start& first = game.rules.first_start;
  const Cell centre{game.board.width / 2, game.board.height / 2};
  return assess(game, {centre + first.head, first.heading}, game.rules.first_body);
}

// Tries the mode's start, the map's starts and random cells, and then takes the best of a bounded scan.
Place find_place(Game& game) {
  const Board& board = game.board;
  const std::span<const Start> named = named_starts(game);
  if (game.placed().empty() && named.empty()) {
    if (const Place first = first_place(game); ideal(game, first)) return first;
  }
  Place best;
  const auto consider = [&](Start start) {
    const Place place = assess(game, start);
    if (place.rank_key() > best.rank_key()) best = place;
    return place;
  };
  const int first_named = named.empty() ? 0 : game.random.below(static_cast<int>(named.size()));
  for (std::size_t i = 0; i < std::min<std::size_t>(named.size(), kScannedCells); ++i) {
    if (const Place place = consider(named[(first_named + i) % named.size()]);
        fair(place) ||
        (game.rules.map->exact_starts && place.run > 0 && place.clearance == kMovesFromOtherHeads))
      return place;
  }
  for (int i = 0; i < kRandomPlaces; ++i) {
    const Cell cell = board.cell(game.random.below(board.area()));
    // Of the four ways, the longest run gives a person most time.
    const Direction heading =
        *std::max_element(kDirections.begin(), kDirections.end(), [&](Direction a, Direction b) {
          return clear_run(game, cell, a, 3 * kRunAhead) < clear_run(game, cell, b, 3 * kRunAhead);
        });
    if (ideal(game, consider({cell, heading}))) return best;
  }
  const int from = game.random.below(board.area());
  for (int i = 0, scanned = 0; i < board.area() && scanned < kScannedCells && !ideal(game, best); ++i) {
    const Cell cell = board.cell((from + i) % board.area());
    if (!vacant(game, cell)) continue;
    ++scanned;
    for (const Direction heading : kDirections) consider({cell, heading});
  }
  return best;
}

void spawn(Game& game, SeatId seat, const Place& place, Tick starts_at, Events& events) {
  Snake& snake = game.snakes[seat];
  lay_head(game, seat, place.start.head);
  while (snake.cells < place.cells) lay_tail(game, seat, place.tailward);
  snake.heading = game.rules.battlesnake ? Direction::Up : place.start.heading;
  snake.growing = game.rules.start_length - snake.cells;
  snake.health = game.rules.health ? 100 : 0;
  snake.score = snake.meals = snake.away_ms = snake.away_columns = 0;
  snake.distance = game.rules.scrolls ? snake.head.x : 0;
  snake.starts_at = starts_at;
  snake.born_at = game.tick;
  snake.died_at = 0;
  set_state(game, seat, SnakeState::Starting, events);
  events.spawned.add(seat);
}

// Facing the longest clear run, and of equal ones the first from `start.heading`.
Place facing_open_ground(const Game& game, Start start) {
  Place best;
  for (int turns = 0; turns < 4; ++turns, start.heading = clockwise(start.heading)) {
    if (const Place place = assess(game, start); place.run > best.run) best = place;
  }
  return best;
}

// Start `index` of an even `count`, spaced round a ring one cell in from the edge. Opposite ones mirror each
// other.
Place ring_place(const Game& game, int index, int count, int eighths) {
  const Board& board = game.board;
  const int across = board.width - 3;
  const int half = across + board.height - 3;
  int along = (index / 2 * 2 * half / count + eighths * half / 4) % half;
  // Two snakes can only meet head-on if their cells have the same parity.
  if (game.rules.standard_opening) along -= along % 2;
  Start start = along < across ? Start{{1 + along, 1}, Direction::Down}
                               : Start{{1 + across, 1 + along - across}, Direction::Left};
  if (index % 2 == 1) {
    start = {{board.width - 1 - start.head.x, board.height - 1 - start.head.y}, opposite(start.heading)};
    if (game.rules.standard_opening) start.head.x -= (start.head.x + start.head.y) % 2;
  }
  return facing_open_ground(game, start);
}

using StandardStarts = std::array<Start, 8>;

bool has_standard_starts(const Game& game, int count) {
  constexpr int kSmallestSide = 7;
  const Board& board = game.board;
  const bool all_even = board.width % 4 == 3;
  return game.rules.standard_opening && !game.rules.map && count <= std::ssize(StandardStarts{}) &&
         board.width == board.height && board.width >= kSmallestSide && (all_even || game.rules.battlesnake);
}

// The corners and the edges' midpoints, one cell in. Each four are shuffled, and either four may come first.
StandardStarts draw_standard_starts(Game& game) {
  const int middle = (game.board.width - 1) / 2;
  const int far = game.board.width - 2;
  StandardStarts starts{{{{1, 1}, Direction::Right},
                         {{far, 1}, Direction::Down},
                         {{far, far}, Direction::Left},
                         {{1, far}, Direction::Up},
                         {{middle, 1}, Direction::Down},
                         {{far, middle}, Direction::Left},
                         {{middle, far}, Direction::Up},
                         {{1, middle}, Direction::Right}}};
  for (int i = 0; i < std::ssize(starts); ++i) std::swap(starts[i], starts[i - game.random.below(i % 4 + 1)]);
  if (game.random.percent(50)) std::rotate(starts.begin(), starts.begin() + 4, starts.end());
  return starts;
}

// In one column, mirrored about the middle row. A second column starts ahead if the first is full.
Place course_place(const Game& game, int index, int count) {
  const int height = game.board.height;
  const int per_column = std::min(count, height);
  const int file = index % per_column;
  const int from_edge = (2 * std::min(file, per_column - 1 - file) + 1) * height / (2 * per_column);
  const int x = std::max(game.rules.start_length, game.board.width / 5) +
                index / per_column * (game.rules.start_length + 1);
  return assess(game, {{x, 2 * file < per_column ? from_edge : height - 1 - from_edge}, Direction::Right});
}

Place round_place(const Game& game, int index, int count, int eighths) {
  if (game.rules.scrolls) return course_place(game, index, count);
  // In reading order, a symmetric map's starts mirror each other from the two ends.
  const std::span<const Start> named = named_starts(game);
  if (std::ssize(named) >= count)
    return assess(game, named[index % 2 == 0 ? index / 2 : named.size() - 1 - index / 2]);
  return ring_place(game, index, count + count % 2, eighths);
}

}  // namespace

SeatSet place_for_round(Game& game, SeatSet seats, Tick starts_at, Events& events) {
  const int count = seats.size();
  std::array<SeatId, kMaxSeats> order{};
  int placed_count = 0;
  for (const SeatId seat : seats) {
    order[placed_count] = seat;
    std::swap(order[placed_count], order[game.random.below(placed_count + 1)]);
    ++placed_count;
  }
  const int eighths = game.random.below(4);
  const bool standard = has_standard_starts(game, count);
  const StandardStarts starts = standard ? draw_standard_starts(game) : StandardStarts{};
  for (int i = 0; i < count; ++i) {
    const Place place = standard ? facing_open_ground(game, starts[i]) : round_place(game, i, count, eighths);
    if (place.run > 0) spawn(game, order[i], place, starts_at, events);
  }
  for (const SeatId seat : seats - game.placed()) {
    const Place place = find_place(game);
    if (place.run == 0) break;
    spawn(game, seat, place, starts_at, events);
  }
  return game.placed();
}

void place_newcomers(Game& game, Events& events) {
  if (game.rules.play != Play::DropIn || game.progress.phase != Phase::Playing) return;
  for (const SeatId seat : game.seats(SnakeState::Waiting)) {
    if (game.snakes[seat].away) continue;
    const Place place = find_place(game);
    if (place.run == 0) return;
    spawn(game, seat, place, game.tick + game.rules.countdown_ticks, events);
    // This place took a scan. To bound the time, other snakes wait for later ticks.
    if (!fair(place)) return;
  }
}

}  // namespace snakepit
