// Breadth-first search over the free cells of a Position. Nothing moves during a search.
#pragma once

#include "common/script/position.hpp"

namespace snakepit::script {

// It allocates only when it is made, so one can serve all the searches of a thread.
class Search {
 public:
  struct Visit {
    Cell cell;
    int moves = 0;
    int previous = -1;                  // Its index in visits(). A start has none.
    Direction arrival = Direction::Up;  // The move that led here.
    SeatId owner = 0;                   // Of the start that it was reached from.
    bool contested = false;             // Another start is as near.
  };

  Search() { visits_.reserve(kMaxSide * kMaxSide + kMaxSeats); }

  // Begins a new search. Starts and goals may be blocked cells; those off the board are ignored.
  void reset(const Position& position);
  void add_start(Cell cell, SeatId owner = 0);
  void add_goal(Cell cell);

  // Visits cells until one is a goal, and returns its index, or until it has visited `limit` or more.
  std::optional<int> run(int limit = INT32_MAX);

  // The starts, then the rest by their distance.
  std::span<const Visit> visits() const { return visits_; }

 private:
  // A field counts only if it equals `stamp_`, which saves clearing the marks for each search.
  struct Mark {
    std::uint64_t visited = 0;
    std::uint64_t goal = 0;
    int index = 0;
  };

  Mark& mark(Cell cell) { return marks_[cell.y * board_.width + cell.x - board_.origin]; }

  const Position* position_ = nullptr;
  Board board_;
  std::uint64_t stamp_ = 0;
  std::vector<Mark> marks_ = std::vector<Mark>(kMaxSide * kMaxSide);
  std::vector<Visit> visits_;
};

}  // namespace snakepit::script
