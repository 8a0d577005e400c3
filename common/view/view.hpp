// What a room's snapshots add up to. It knows no rules, and no message can make it unsafe to draw.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "common/grid/board.hpp"
#include "common/grid/snake_look.hpp"
#include "common/grid/warps.hpp"
#include "common/protocol/basics.hpp"

namespace snakepit {

struct SnakeView : Status {
  // Head first, each cell once. Empty unless on_board(state). Two cells do not touch where it passes a warp.
  std::deque<Cell> body;
  Direction heading = Direction::Up;
  int health = 0;

  friend bool operator==(const SnakeView&, const SnakeView&) = default;

  // What a turn may not repeat or reverse: nothing for a snake still on one cell.
  std::optional<Direction> committed_heading() const {
    return body.size() > 1 ? std::optional(heading) : std::nullopt;
  }
};

struct TileView {
  Ground ground = Ground::Open;
  Item item = Item::None;
  std::optional<SeatId> snake;  // The lowest seat, where teammates overlap.

  friend bool operator==(const TileView&, const TileView&) = default;
};

struct Traits {
  bool solid_tail = false;
  bool health = false;
  bool rounds = false;
  bool scrolls = false;
  bool teammates_overlap = false;

  friend bool operator==(const Traits&, const Traits&) = default;
};

// The numbers are those of room.proto.
enum class PlayerKind : std::uint8_t { Unknown, Person, Bot, Load, House };
enum class Activity : std::uint8_t { Unknown, Waiting, Running, Paused, Suspended, Gathering, Resuming };

struct MemberView {
  SeatId seat = 0;
  std::string name;
  PlayerKind kind = PlayerKind::Unknown;
  bool ready = false;
  bool away = false;
  SnakeLook look;
  TeamId team = 0;
  bool host = false;
  bool muted = false;
  // Of a dead snake, as of the room's last state: for a client that missed the death.
  Cause cause = Cause::None;
  Ground ground = Ground::Open;
  std::string killer;
  std::uint64_t player = 0;  // 0 for a house bot.
};

struct DailyRunView {
  std::string day;
  int attempt = 0;  // 0 for practice.
};

// All text is printable.
struct RoomView {
  std::string name;
  std::string mode;
  std::string map;
  std::string host;
  Activity activity = Activity::Unknown;
  Micros until{0};  // Server clock: the end of Gathering, Resuming or a wait with no host.
  std::vector<MemberView> members;
  int first_to = 0;
  int match_seconds = 0;
  bool royale = false;
  bool contest = false;
  bool ranked = false;
  int teams = 0;
  bool choose_teams = false;
  bool battlesnake = false;
  bool entry_locked = false;
  bool chat = false;
  std::vector<std::string> kicked;
  std::vector<std::string> cup;  // Its modes.
  int cup_game = 0;              // From 1.
  bool hold = false;
  std::optional<DailyRunView> daily;

  const MemberView* member(SeatId seat) const;
  // Also for a seat that has just been given up.
  SnakeLook look_of(SeatId seat) const;
};

struct Schedule {
  Tick tick = 0;
  Micros due{0};  // Server clock; zero while the room does not tick.
  Millis period{150};
  std::uint32_t skipped = 0;

  Micros due_at(Tick other) const { return due + period * (std::int64_t{other} - tick); }
};

// What the last tick brought: the source of sounds and messages. A keyframe empties it.
struct TickEvents {
  std::vector<Meal> meals;
  std::vector<Death> deaths;
  SeatSet moved;
  SeatSet warped;
  SeatSet spawned;
  SeatSet shed;
  bool scrolled = false;
  bool phase_changed = false;
  bool charm_changed = false;
};

struct View {
  RoomView room;
  Schedule schedule;

  // False before the first keyframe and after a desync. The rest is then empty or stale, but safe to draw.
  bool synced = false;
  Tick tick = 0;
  Board board;
  Traits traits;
  Progress progress;
  std::vector<SnakeView> snakes;  // By seat. Every seat that the View names anywhere is in range.
  std::vector<PlacedItem> items;  // In no particular order.
  Grid<TileView> tiles;           // For cells that board.contains().
  std::vector<Warp> warps;
  Grid<SeatSet> occupants;  // Only where teammates overlap.
  TickEvents happened;
  std::uint64_t cell_sum = 0;  // The part of the check value that is kept as cells change.

  // One move on, through any warp whose exit is known. The result may be off the board.
  Cell next(Cell from, Direction heading) const {
    const Cell to = board.next(from, heading);
    const bool warp = !warps.empty() && board.contains(to) && tiles[to].ground == Ground::Warp;
    return warp ? through_warp(warps, to, heading) : to;
  }

  // Off the board, deadly ground or a snake.
  bool blocked(Cell cell) const {
    return !board.contains(cell) || kills(tiles[cell].ground) || tiles[cell].snake.has_value();
  }
};

enum class Applied {
  Nothing,   // Not part of a room's stream, or a delta while out of sync.
  Room,      // RoomState or Schedule.
  Keyframe,  // The tick may be new, or the same as before.
  Delta,
  Desync,  // The message does not fit: ask for a keyframe.
};

Applied apply(View& view, const pb::ServerMessage& message);

// Whether two views show the same game, whatever their rooms and schedules.
bool same_board(const View& a, const View& b);

}  // namespace snakepit
