#include <nlohmann/json.hpp>

#include "common/grid/warps.hpp"
#include "server/tools/commands.hpp"

namespace snakepit::server {

std::string to_json(const Map& map) {
  using nlohmann::ordered_json;
  ordered_json out{{"width", map.board.width},        {"height", map.board.height},
                   {"wrap", map.board.wrap},          {"walls", ordered_json::array()},
                   {"starts", ordered_json::array()}, {"warps", ordered_json::array()}};
  for (int i = 0; i < map.board.area(); ++i) {
    if (const Cell cell = map.board.cell(i); !map.open(cell) && map.at(cell) != Ground::Warp)
      out["walls"].push_back({cell.x, cell.y});
  }
  for (const Start& start : map.starts) {
    out["starts"].push_back({{"cell", {start.head.x, start.head.y}}, {"heading", name_of(start.heading)}});
  }
  for (const Warp& warp : map.warps) {
    ordered_json exits;
    for (const Direction heading : kDirections) {
      const Cell exit = through_warp(map.warps, warp.cell, heading);
      if (warp.exits) exits[std::string(name_of(heading))] = {exit.x, exit.y};
    }
    out["warps"].push_back({{"cell", {warp.cell.x, warp.cell.y}}, {"group", warp.group}, {"exits", exits}});
  }
  return out.dump();
}

}  // namespace snakepit::server
