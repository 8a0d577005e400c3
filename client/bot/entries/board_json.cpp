#include "client/bot/entries/board_json.hpp"

#include <nlohmann/json.hpp>

namespace snakepit::client::bot::entries {
namespace {

using Json = nlohmann::ordered_json;

Json pair_of(Cell cell) { return Json::array({cell.x, cell.y}); }

void add_cells(Json& out, const View& view, const std::vector<Cell>& grounds) {
  for (const char* list : {"food", "walls", "hazards"}) out[list] = Json::array();
  for (const char* by_kind : {"items", "obstacles"}) out[by_kind] = Json::object();
  for (const PlacedItem& placed : items_by_row(view)) {
    if (placed.item != Item::Poison) out["food"].push_back(pair_of(placed.cell));
    out["items"][std::string(name_of(placed.item))].push_back(pair_of(placed.cell));
  }
  for (const Cell cell : grounds) {
    const Ground ground = view.tiles[cell].ground;
    if (ground == Ground::Warp) continue;
    out[kills(ground) ? "walls" : "hazards"].push_back(pair_of(cell));
    if (kills(ground) && ground != Ground::Wall) {
      out["obstacles"][std::string(name_of(ground))].push_back(pair_of(cell));
    }
  }
}

Json watched_warp(const Warp& warp) {
  Json out{{"cell", pair_of(warp.cell)}, {"group", warp.group}};
  if (!warp.exits) return out;
  for (const Direction direction : kDirections) {
    out["exits"][std::string(name_of(direction))] =
        pair_of((*warp.exits)[static_cast<std::size_t>(direction)]);
  }
  return out;
}

Json watched_snake(const View& view, SeatId seat, const std::string& name,
                   const std::optional<Death>& death) {
  const SnakeView& snake = view.snakes[seat];
  const bool alive = !snake.body.empty();
  Json body = Json::array();
  for (const Cell cell : snake.body) body.push_back(pair_of(cell));
  for (int i = 0; alive && i < snake.growing; ++i) body.push_back(pair_of(snake.body.back()));
  Json out{{"name", name}, {"seat", seat}, {"alive", alive}, {"state", name_of(snake.state)}};
  out["body"] = std::move(body);
  if (alive) out["heading"] = name_of(snake.heading);
  if (death || snake.state == SnakeState::Dead) out["cause"] = death ? name_of(death->cause) : "unknown";
  if (death && death->killer) out["killer"] = *death->killer;
  if (view.traits.health) out["health"] = snake.health;
  out["score"] = snake.score;
  out["total"] = snake.total;
  out["wins"] = snake.wins;
  out["kills"] = snake.kills;
  out["away"] = snake.away;
  if (snake.team != 0) out["team"] = snake.team;
  if (view.traits.scrolls) out["distance"] = snake.distance;
  return out;
}

}  // namespace

std::string BoardJson::line(const View& view) { return object_of(view).dump(); }

std::string BoardJson::line_for(const View& view, SeatId seat, Millis timeout) {
  Json out = object_of(view);
  out["you"] = watched_snake(view, seat, names_[seat], std::nullopt);
  out["solid_tail"] = view.traits.solid_tail;
  out["timeout_ms"] = timeout.count();
  return out.dump();
}

Json BoardJson::object_of(const View& view) {
  for (const MemberView& member : view.room.members) names_.at(member.seat) = member.name;
  SeatSet died;
  for (const Death& death : view.happened.deaths) {
    deaths_[death.seat] = death;
    died.add(death.seat);
  }

  Json out{{"tick", view.tick},           {"mode", view.room.mode},  {"width", view.board.width},
           {"height", view.board.height}, {"wrap", view.board.wrap}, {"origin", view.board.origin}};
  out["phase"] = name_of(view.progress.phase);
  out["round"] = view.progress.round;
  if (view.progress.winner) out["winner"] = *view.progress.winner;
  if (view.progress.winning_team != 0) out["winning_team"] = view.progress.winning_team;
  for (int team = 0; team < view.progress.teams; ++team) {
    out["team_scores"].push_back(view.progress.team_scores[team]);
  }
  if (view.traits.teammates_overlap) out["teammates_overlap"] = true;
  add_cells(out, view, grounds_.of(view));
  for (const Warp& warp : view.warps) out["warps"].push_back(watched_warp(warp));
  Json& snakes = out["snakes"] = Json::array();
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    const SnakeState state = view.snakes[seat].state;
    if (state != SnakeState::Dead && !died.has(seat)) deaths_[seat].reset();
    if (on_board(state)) deaths_[seat].reset();
    if (state == SnakeState::Absent && !died.has(seat)) continue;
    snakes.push_back(watched_snake(view, seat, names_[seat], deaths_[seat]));
  }
  return out;
}

}  // namespace snakepit::client::bot::entries
