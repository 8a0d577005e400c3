#include "common/script/search.hpp"

namespace snakepit::script {

void Search::reset(const Position& position) {
  position_ = &position;
  board_ = position.board();
  ++stamp_;
  visits_.clear();
}

void Search::add_start(Cell cell, SeatId owner) {
  if (!board_.contains(cell)) return;
  mark(cell).visited = stamp_;
  mark(cell).index = static_cast<int>(visits_.size());
  visits_.push_back({.cell = cell, .owner = owner});
}

void Search::add_goal(Cell cell) {
  if (board_.contains(cell)) mark(cell).goal = stamp_;
}

std::optional<int> Search::run(int limit) {
  if (!visits_.empty() && mark(visits_[0].cell).goal == stamp_) return 0;
  for (int index = 0; index < std::ssize(visits_) && std::ssize(visits_) < limit; ++index) {
    const Visit from = visits_[index];
    for (const Direction direction : kDirections) {
      const Cell cell = position_->next(from.cell, direction);
      if (!board_.contains(cell)) continue;
      Mark& here = mark(cell);
      if (here.visited == stamp_) {
        Visit& earlier = visits_[here.index];
        earlier.contested |= earlier.moves == from.moves + 1 && earlier.owner != from.owner;
        continue;
      }
      if (here.goal != stamp_ && position_->blocked(cell)) continue;
      here.visited = stamp_;
      here.index = static_cast<int>(visits_.size());
      visits_.push_back({cell, from.moves + 1, index, direction, from.owner, from.contested});
      if (here.goal == stamp_) return here.index;
    }
  }
  return std::nullopt;
}

}  // namespace snakepit::script
