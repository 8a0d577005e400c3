#include "common/snapshot/snapshot.hpp"

#include "common/engine/field.hpp"
#include "common/protocol/convert.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit {
namespace {

void write_jump(std::size_t index, Cell to, pb::Jump& out) {
  out.set_index(static_cast<std::uint32_t>(index));
  out.set_x(to.x);
  out.set_y(to.y);
}

void write_body(const Game& game, SeatId seat, pb::Body& out) {
  const std::vector<Cell> body = body_of(game, seat);
  out.set_seat(seat);
  out.set_x(body.front().x);
  out.set_y(body.front().y);
  out.set_heading(to_wire(game.snakes[seat].heading));
  for (std::size_t i = 1; i < body.size(); ++i) {
    pack(*out.mutable_path(), i - 1, opposite(headward(game, seat, body[i])));
    if (jump_from(game, seat, body[i]) != nullptr) write_jump(i - 1, body[i], *out.add_jumps());
  }
}

void write_item(const Game& game, Cell cell, pb::Item& out) {
  PlacedItem placed{cell, game.tiles[cell].item};
  for (const Expiry& expiry : game.expiries) {
    if (expiry.cell == cell && !expiry.skin) placed.expires_at = expiry.at;
  }
  to_wire(placed, out);
}

void write_health(const Game& game, std::string& out) {
  for (const Snake& snake : game.snakes) out.push_back(static_cast<char>(snake.health));
}

void write_cells(const Game& game, pb::Keyframe& out) {
  for (Cell cell{0, 0}; cell.y < game.board.height; ++cell.y) {
    for (cell.x = game.board.origin; game.board.contains(cell); ++cell.x) {
      const Tile& tile = game.tiles[cell];
      const auto ground = static_cast<std::uint32_t>(tile.ground);
      if (out.ground().empty() || out.ground(out.ground_size() - 2) != ground) {
        out.add_ground(ground);
        out.add_ground(0);
      }
      ++*out.mutable_ground()->rbegin();
      if (tile.item != Item::None) write_item(game, cell, *out.add_items());
    }
  }
}

void write_delta(const Game& game, const Events& events, pb::Delta& out) {
  out.Clear();
  out.set_tick(game.tick);
  out.set_scrolled(events.scrolled);
  std::size_t moves = 0;
  std::string& packed = *out.mutable_moves();
  for (const SeatId seat : events.movers) pack(packed, moves++, game.snakes[seat].heading);
  for (const SeatId seat : events.warped) write_jump(seat, events.warp_exits[seat], *out.add_jumps());
  for (const Meal& meal : events.meals) {
    pb::Meal& wire = *out.add_meals();
    wire.set_seat(meal.seat);
    wire.set_kind(static_cast<pb::ItemKind>(meal.item));
  }
  for (const Death& death : events.deaths) to_wire(death, *out.add_deaths());
  for (const SeatId seat : events.changed) to_wire(seat, game.snakes[seat], *out.add_statuses());
  for (const SeatId seat : events.spawned) write_body(game, seat, *out.add_bodies());
  for (const Cell cell : events.grounds) {
    pb::Patch& patch = *out.add_patches();
    patch.set_x(cell.x);
    patch.set_y(cell.y);
    patch.set_ground(static_cast<pb::Ground>(game.tiles[cell].ground));
  }
  for (const Cell cell : events.items) write_item(game, cell, *out.add_items());
  if (game.rules.health) write_health(game, *out.mutable_health());
  if (events.progressed) to_wire(game.progress, *out.mutable_progress());
  for (const SeatId seat : events.shed) out.add_sheds(seat);
  out.set_check(check_of(game));
}

}  // namespace

void write_keyframe(const Game& game, pb::Keyframe& out) {
  const Rules& rules = game.rules;
  out.Clear();
  out.set_tick(game.tick);
  out.set_width(game.board.width);
  out.set_height(game.board.height);
  out.set_origin(game.board.origin);
  out.set_seats(rules.seats);
  pb::Traits& traits = *out.mutable_traits();
  traits.set_wrap(game.board.wrap);
  traits.set_solid_tail(rules.tail == Tail::Solid);
  traits.set_health(rules.health);
  traits.set_rounds(rules.play == Play::Rounds);
  traits.set_scrolls(rules.scrolls);
  traits.set_teammates_overlap(rules.teammates_overlap);
  to_wire(game.progress, *out.mutable_progress());
  write_cells(game, out);
  for (const Warp& warp : warps_of(rules)) to_wire(warp, *out.add_warps());
  for (const SeatId seat : game.seated()) to_wire(seat, game.snakes[seat], *out.add_statuses());
  for (const SeatId seat : game.placed()) write_body(game, seat, *out.add_bodies());
  if (rules.health) write_health(game, *out.mutable_health());
  out.set_check(check_of(game));
}

void write_snapshot(const Game& game, const Events& events, pb::ServerMessage& out) {
  if (events.redraw) {
    write_keyframe(game, *out.mutable_keyframe());
  } else {
    write_delta(game, events, *out.mutable_delta());
  }
}

}  // namespace snakepit
