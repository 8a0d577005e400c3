// What can be on a board, and how play stands. The numbers are those of board.proto.
// A newer server may send a number that is not listed, so a switch on one needs a return after it.
#pragma once

#include <optional>
#include <string_view>

#include "common/grid/cell.hpp"

namespace snakepit {

enum class Ground : std::uint8_t { Open, Wall, Hazard, Rock, Stump, Boulder, Chasm, Skin, Warp };
enum class Item : std::uint8_t { None, Fruit, Gem, Poison, Flute, Rune };
enum class Cause : std::uint8_t { None, Wall, Self, Snake, Head, Starved, Hazard, Left, Filled };
enum class SnakeState : std::uint8_t { Absent, Waiting, Starting, Alive, Dead };
enum class Phase : std::uint8_t { Idle, Countdown, Playing, RoundOver, MatchOver };
enum class Charm : std::uint8_t { Quiet, Warning, Active };

// Warp counts, because a head only stays on one that leads nowhere.
constexpr bool kills(Ground ground) { return ground != Ground::Open && ground != Ground::Hazard; }
constexpr bool on_board(SnakeState state) {
  return state == SnakeState::Starting || state == SnakeState::Alive;
}

// The public facts of one seat's snake, less its cells.
struct Status {
  SnakeState state = SnakeState::Absent;
  bool away = false;
  bool entranced = false;
  bool warded = false;
  bool knocked_out = false;
  TeamId team = 0;
  int cells = 0;
  int growing = 0;  // Segments still to come out.
  int score = 0;    // In this life, or the last.
  int total = 0;    // Over all lives in this match.
  int wins = 0;
  int kills = 0;
  int distance = 0;
  Tick starts_at = 0;

  friend bool operator==(const Status&, const Status&) = default;
  int length() const { return cells + growing; }
};

struct Progress {
  Phase phase = Phase::Idle;
  Charm charm = Charm::Quiet;
  std::optional<SeatId> winner;
  int round = 0;
  int scroll_ticks = 0;
  Tick phase_ends_at = 0;
  Tick match_ends_at = 0;
  Tick charm_ends_at = 0;
  int teams = 0;
  std::array<int, kMaxTeams> team_scores{};  // By TeamId - 1.
  TeamId winning_team = 0;
  int heat = 0;   // In a knockout, from 1.
  int heats = 0;  // In this stage. The final is a stage of one.

  friend bool operator==(const Progress&, const Progress&) = default;
};

struct Meal {
  SeatId seat = 0;
  Item item = Item::None;
  Cell cell;
};

struct Death {
  SeatId seat = 0;
  Cause cause = Cause::None;
  Ground ground = Ground::Open;  // What it hit, for Cause::Wall. Open means the edge.
  std::optional<SeatId> killer;
  Cell cell;  // May be off the board.
  int score = 0;
};

// One cell of warp ground.
struct Warp {
  Cell cell;
  int group = 0;  // The two ends of a warp share it.
  // Where a head lands, by its Direction. Nothing if the cell is drawn at random.
  std::optional<std::array<Cell, 4>> exits;

  friend bool operator==(const Warp&, const Warp&) = default;
};
constexpr int kMaxWarpCells = 256;

struct PlacedItem {
  Cell cell;
  Item item = Item::None;
  Tick expires_at = 0;

  friend bool operator==(const PlacedItem&, const PlacedItem&) = default;
};

// The lower-case words of JSON and the command line.
std::string_view name_of(Direction direction);
std::string_view name_of(Ground ground);
std::string_view name_of(Item item);
std::string_view name_of(Cause cause);
std::string_view name_of(SnakeState state);
std::string_view name_of(Phase phase);
std::optional<Direction> direction_named(std::string_view name);

}  // namespace snakepit
