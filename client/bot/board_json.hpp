// A board as one line of JSON, in the shape that `snakepit-server step` reads and prints.
#pragma once

#include <array>
#include <string>

#include "common/view/view.hpp"

namespace snakepit::client::bot {

// Call line() for every tick: a View does not keep causes of death or the names of players who left.
class BoardJson {
 public:
  std::string line(const View& view);

 private:
  std::array<std::string, kMaxSeats> names_;
  std::array<std::optional<Death>, kMaxSeats> deaths_;
};

}  // namespace snakepit::client::bot
