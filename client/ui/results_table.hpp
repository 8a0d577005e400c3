// A match's results as a menu, and as CSV.
#pragma once

#include "client/ui/menu.hpp"
#include "snakepit/v1/room.pb.h"

namespace snakepit::client {

// All but the hints and the rows' actions. `own` holds the names of the players at this screen.
Menu results_menu(const pb::Results& results, const std::vector<std::string>& own);

// The first three of a cup, on one line.
std::string cup_leaders_line(const pb::Results& results);

// With a byte-order mark, so that a spreadsheet takes it for UTF-8.
std::string results_csv(const pb::Results& results);

}  // namespace snakepit::client
