// A board that a script can read: the real one, or one that it has simulated.
#pragma once

#include <memory>
#include <span>

#include "common/engine/game.hpp"
#include "common/script/sandbox.hpp"
#include "common/view/cell_lists.hpp"

namespace snakepit::script {

// What the real board of one turn shares with every board that is simulated from it.
struct TurnFacts {
  std::string mode;
  std::vector<std::string> names;  // By seat.
  std::vector<Warp> warps;
  std::vector<PlacedItem> items;  // A simulated board has those that are not eaten yet.
  Traits traits;
  SeatId own_seat = 0;
  bool reversal_kills = false;
};

struct SnakeFacts : Status {
  Cell head;
  Direction heading = Direction::Up;
  int health = 0;
};

class Position : public Sandbox::Attachment {
 public:
  const TurnFacts& facts() const { return *facts_; }
  const std::shared_ptr<const TurnFacts>& shared_facts() const { return facts_; }
  const Board& board() const { return board_; }
  Tick tick() const { return tick_; }
  SeatSet on_the_board() const { return on_the_board_; }

  // One move on, through any warp whose exit is known. The result may be off the board.
  Cell next(Cell from, Direction heading) const {
    const Cell to = board_.next(from, heading);
    const bool warp = !facts_->warps.empty() && board_.contains(to) && ground(to) == Ground::Warp;
    return warp ? through_warp(facts_->warps, to, heading) : to;
  }

  // Off the board, deadly ground or a snake.
  virtual bool blocked(Cell cell) const = 0;
  virtual Ground ground(Cell cell) const = 0;
  virtual Item item(Cell cell) const = 0;
  virtual SnakeFacts snake(SeatId seat) const = 0;
  virtual std::span<const Death> deaths() const = 0;  // On the tick that led here.

  // These may allocate, so call them through Sandbox::uninterrupted(). A span lasts until the next call.
  virtual std::span<const Cell> body(SeatId seat) = 0;  // Head first.
  virtual std::span<const Cell> ground_cells() = 0;     // Those that are not open, row by row.
  virtual const Game& game() = 0;

 protected:
  std::shared_ptr<const TurnFacts> facts_;
  Board board_;
  Tick tick_ = 0;
  SeatSet on_the_board_;
  static inline thread_local std::vector<Cell> cells_;  // Behind the latest span.
};

class RealPosition final : public Position {
 public:
  // The view must last while the script runs.
  void set(const View& view, SeatId own_seat);

  bool blocked(Cell cell) const override { return view_->blocked(cell); }
  Ground ground(Cell cell) const override { return view_->tiles[cell].ground; }
  Item item(Cell cell) const override { return view_->tiles[cell].item; }
  SnakeFacts snake(SeatId seat) const override;
  std::span<const Death> deaths() const override { return view_->happened.deaths; }
  std::span<const Cell> body(SeatId seat) override;
  std::span<const Cell> ground_cells() override { return grounds_.of(*view_); }
  const Game& game() override;

 private:
  const View* view_ = nullptr;
  GroundList grounds_;
  std::optional<Game> game_;  // Made when the script first simulates.
};

class SimulatedPosition final : public Position {
 public:
  // One tick after `before`. A reversal goes straight on unless the room's rules play it.
  SimulatedPosition(Position& before, Inputs inputs);

  // About how much memory one takes that follows `before`. It is the same on every machine.
  static std::size_t bytes_after(const Position& before);

  bool blocked(Cell cell) const override;
  Ground ground(Cell cell) const override { return game_.tiles[cell].ground; }
  Item item(Cell cell) const override { return game_.tiles[cell].item; }
  SnakeFacts snake(SeatId seat) const override;
  std::span<const Death> deaths() const override { return deaths_; }
  std::span<const Cell> body(SeatId seat) override { return cells_ = body_of(game_, seat); }
  std::span<const Cell> ground_cells() override;
  const Game& game() override { return game_; }

 private:
  Game game_;
  std::vector<Death> deaths_;
};

}  // namespace snakepit::script
