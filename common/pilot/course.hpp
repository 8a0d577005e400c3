// Steering on a scrolling course.
#pragma once

#include "common/view/view.hpp"

namespace snakepit {

// The first move of a way that survives `horizon` ticks, if there is one. It never goes left.
std::optional<Direction> run_course(const View& view, SeatId seat, int horizon);

}  // namespace snakepit
