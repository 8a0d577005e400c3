// Reads a server's frames from standard input, and prints the View after each snapshot as a line of JSON.
// view_test.ts compares the browser client's View with these.
#include <iostream>
#include <iterator>
#include <nlohmann/json.hpp>

#include "common/protocol/framing.hpp"
#include "common/view/view.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit {
namespace {

using Json = nlohmann::json;

Json json_of(std::optional<SeatId> seat) { return seat ? Json(*seat) : Json(); }

Json json_of(SeatSet seats) {
  Json list = Json::array();
  for (const SeatId seat : seats) list.push_back(seat);
  return list;
}

Json json_of(const SnakeView& s) {
  Json body = Json::array();
  for (const Cell cell : s.body) body.push_back({cell.x, cell.y});
  return {{"numbers",
           {s.state, s.cells, s.growing, s.score, s.total, s.wins, s.kills, s.distance, s.starts_at, s.team}},
          {"flags", {s.away, s.entranced, s.warded, s.knocked_out}},
          {"health", s.health},
          {"heading", s.body.empty() ? Json() : Json(s.heading)},
          {"body", body}};
}

Json json_of(const TickEvents& happened) {
  Json meals = Json::array();
  Json deaths = Json::array();
  for (const Meal& m : happened.meals) meals.push_back({m.seat, m.item, m.cell.x, m.cell.y});
  for (const Death& d : happened.deaths) {
    deaths.push_back({d.seat, d.cause, d.ground, json_of(d.killer), d.cell.x, d.cell.y, d.score});
  }
  return {{"meals", meals},
          {"deaths", deaths},
          {"seats",
           {json_of(happened.moved), json_of(happened.spawned), json_of(happened.shed),
            json_of(happened.warped)}},
          {"flags", {happened.scrolled, happened.phase_changed, happened.charm_changed}}};
}

Json json_of(const View& view) {
  Json snakes = Json::array();
  Json items = Json::array();
  Json warps = Json::array();
  std::string ground;
  for (const Warp& w : view.warps) warps.push_back({w.cell.x, w.cell.y, w.group});
  for (const SnakeView& snake : view.snakes) snakes.push_back(json_of(snake));
  for (const PlacedItem& i : view.items) items.push_back({i.cell.x, i.cell.y, i.item, i.expires_at});
  std::sort(items.begin(), items.end());
  for (int index = 0; index < view.board.area(); ++index) {
    ground += std::to_string(static_cast<int>(view.tiles[view.board.cell(index)].ground));
  }
  const Traits& t = view.traits;
  const Progress& p = view.progress;
  return {{"tick", view.tick},
          {"board", {view.board.width, view.board.height, view.board.wrap, view.board.origin}},
          {"traits", {t.solid_tail, t.health, t.rounds, t.scrolls, t.teammates_overlap}},
          {"progress",
           {p.phase, p.charm, json_of(p.winner), p.round, p.scroll_ticks, p.phase_ends_at, p.match_ends_at,
            p.charm_ends_at}},
          {"contest",
           {std::vector(p.team_scores.begin(), p.team_scores.begin() + p.teams), p.winning_team, p.heat,
            p.heats}},
          {"warps", warps},
          {"snakes", snakes},
          {"items", items},
          {"ground", ground},
          {"happened", json_of(view.happened)}};
}

void print_states(std::string_view stream) {
  View view;
  pb::ServerMessage message;
  std::string_view payload;
  while (take_frame(stream, kMaxServerFrameBytes, payload) == Framing::Whole && parse(payload, message)) {
    const Applied applied = apply(view, message);
    if (applied == Applied::Desync) std::cout << "\"desync\"\n";
    if (applied == Applied::Delta || applied == Applied::Keyframe) std::cout << json_of(view) << '\n';
  }
}

}  // namespace
}  // namespace snakepit

int main() try {
  snakepit::print_states(std::string(std::istreambuf_iterator<char>(std::cin), {}));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
