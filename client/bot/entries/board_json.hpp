// A board as one line of JSON, in the shape that `snakepit-server step` reads and prints.
#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "common/view/cell_lists.hpp"

namespace snakepit::client::bot::entries {

// Call line() for every tick: a View does not keep causes of death or the names of players who left.
class BoardJson {
 public:
  std::string line(const View& view);
  // For a bot that is to move: it adds `you`, `solid_tail` and `timeout_ms`.
  std::string line_for(const View& view, SeatId seat, Millis timeout);

 private:
  nlohmann::ordered_json object_of(const View& view);

  GroundList grounds_;
  std::array<std::string, kMaxSeats> names_;
  std::array<std::optional<Death>, kMaxSeats> deaths_;
};

}  // namespace snakepit::client::bot::entries
