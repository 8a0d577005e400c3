#include "common/script/position.hpp"

#include "common/engine/field.hpp"
#include "common/engine/steering.hpp"
#include "common/lookahead/position.hpp"

namespace snakepit::script {

void RealPosition::set(const View& view, SeatId own_seat) {
  TurnFacts facts{.mode = view.room.mode,
                  .names = std::vector<std::string>(view.snakes.size()),
                  .warps = view.warps,
                  .items = items_by_row(view),
                  .traits = view.traits,
                  .own_seat = own_seat,
                  .reversal_kills = view.room.battlesnake};
  on_the_board_ = {};
  for (std::size_t index = 0; index < view.snakes.size(); ++index) {
    const auto seat = static_cast<SeatId>(index);
    if (const MemberView* member = view.room.member(seat)) facts.names[seat] = member->name;
    if (!view.snakes[seat].body.empty()) on_the_board_.add(seat);
  }
  facts_ = std::make_shared<TurnFacts>(std::move(facts));
  view_ = &view;
  board_ = view.board;
  tick_ = view.tick;
  game_.reset();
}

SnakeFacts RealPosition::snake(SeatId seat) const {
  const SnakeView& snake = view_->snakes[seat];
  return {snake, snake.body.front(), snake.heading, snake.health};
}

std::span<const Cell> RealPosition::body(SeatId seat) {
  cells_.assign(view_->snakes[seat].body.begin(), view_->snakes[seat].body.end());
  return cells_;
}

const Game& RealPosition::game() {
  if (!game_) game_ = game_from(*view_);
  return *game_;
}

SimulatedPosition::SimulatedPosition(Position& before, Inputs inputs) : game_(before.game()) {
  facts_ = before.shared_facts();
  for (const SeatId seat : facts_->reversal_kills ? SeatSet() : inputs.turned) {
    Steering steering;
    steering.request(game_, seat, inputs.turns[seat], game_.tick + 1);
    if (!steering.take_turn(game_, seat)) inputs.turned.remove(seat);
  }
  thread_local Events events;
  step(game_, inputs, events);
  deaths_.assign(events.deaths.begin(), events.deaths.end());
  board_ = game_.board;
  tick_ = game_.tick;
  on_the_board_ = game_.placed();
}

std::size_t SimulatedPosition::bytes_after(const Position& before) {
  constexpr std::size_t kForAGame = 1024;
  constexpr std::size_t kForASeat = 160;
  constexpr std::size_t kForAnItemOrWarp = 16;
  constexpr std::size_t kForACell = 4;
  const TurnFacts& facts = before.facts();
  const std::size_t columns = std::bit_ceil(static_cast<unsigned>(before.board().width));
  return kForAGame + kForASeat * facts.names.size() +
         kForAnItemOrWarp * (facts.items.size() + facts.warps.size()) +
         kForACell * columns * before.board().height;
}

bool SimulatedPosition::blocked(Cell cell) const { return !passable(game_, cell); }

SnakeFacts SimulatedPosition::snake(SeatId seat) const {
  const Snake& snake = game_.snakes[seat];
  return {snake, snake.head, snake.heading, snake.health};
}

std::span<const Cell> SimulatedPosition::ground_cells() {
  cells_.clear();
  for (int index = 0; index < board_.area(); ++index) {
    if (ground(board_.cell(index)) != Ground::Open) cells_.push_back(board_.cell(index));
  }
  return cells_;
}

}  // namespace snakepit::script
