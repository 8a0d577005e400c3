// The readers of maps and levels refuse a file with a MapError, or give a map that draws back to itself and
// can be played on.
#include "common/engine/game.hpp"
#include "tests/fuzz/target.hpp"

namespace snakepit {
namespace {

void play_on(const Map& map, const Mode& mode) {
  Rules rules;
  try {
    rules = rules_for(mode,
                      {.seats = 6,
                       .wrap = !map.board.wrap == (map.starts.size() % 2 == 1),
                       .no_waits = true,
                       .map = std::make_shared<Map>(map)},
                      1);
  } catch (const std::invalid_argument&) {
    return;
  }
  Game game = new_game(rules, 1);
  Events events;
  Inputs inputs;
  for (SeatId seat = 0; seat < game.snakes.size(); ++seat) inputs.join.add(seat);
  for (int tick = 0; tick < 8; ++tick, inputs = {.respawn = game.seated()}) {
    step(game, inputs, events);
    for (const SeatId seat : game.placed()) {
      for (const Cell cell : body_of(game, seat)) require(rules.map->open(cell), "snakes lie on open cells");
    }
  }
}

}  // namespace

void fuzz_one(std::string_view input) {
  Map map;
  try {
    map = read_map(input);
  } catch (const MapError& error) {
    for (const char c : std::string_view(error.what()))
      require(c >= ' ' && c <= '~', "a refusal is printable");
    return;
  }
  // A drawing leaves out what only other games' levels have, and it letters warps anew.
  if (!map.exact_starts && map.warps.empty())
    require(read_map(draw_map(map)) == map, "a map reads back as it was drawn");
  play_on(map, modes()[input.size() % modes().size()]);
}

}  // namespace snakepit
