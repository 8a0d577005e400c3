#include "client/gui/paint/effects.hpp"

#include "client/gui/paint/tiles.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Elapsed kDeadSnakeFadeTime = Millis(650);
constexpr Elapsed kMealEffectTime = Millis(800);
constexpr Elapsed kItemShrinkTime = Millis(130);
constexpr Elapsed kFatalMark = Seconds(2);
constexpr std::size_t kMaxEffects = 64;
constexpr std::size_t kMaxBurstsInABody = 40;

template <typename List>
void age_and_expire(List& effects, Elapsed step, Elapsed life) {
  for (auto& effect : effects) effect.age += step;
  while (!effects.empty() && effects.front().age > life) effects.pop_front();
}

}  // namespace

void Effects::on_snapshot(const View& view, const BoardAnimation& animation, std::optional<SeatId> own) {
  const int score_before = std::exchange(own_score_, own ? view.snakes[*own].score : 0);
  for (const Meal& meal : view.happened.meals) {
    particles_.add(vec(meal.cell), {colour_of(meal.item), 14, 8, 0.14F, Millis(600)});
    if (meals_.size() < kMaxEffects)
      meals_.push_back({meal, meal.seat == own ? own_score_ - score_before : 0});
  }
  for (const Death& death : view.happened.deaths) {
    if (death.seat < animation.snakes().size())
      add_dead_snake(animation.snakes()[death.seat], style_of(view.room.look_of(death.seat)));
    if (death.seat == own && death.cause != Cause::Filled && death.cause != Cause::Left)
      death_mark_ = {death.cell};
  }
  for (const SeatId seat : view.happened.warped) {
    const auto& body = view.snakes[seat].body;
    if (!body.empty()) particles_.add(vec(body.front()), {kCharm, 14, 7, 0.12F, Millis(450)});
  }
  for (const SeatId seat : view.happened.shed) {
    const auto& body = view.snakes[seat].body;
    if (!body.empty()) particles_.add(vec(body.back()), {{226, 218, 190}, 18, 6, 0.12F, Millis(700)});
  }
}

void Effects::add_dead_snake(const SnakeAnimation& animated, SnakeStyle style) {
  if (!animated.present() || dead_snakes_.size() >= kMaxEffects) return;
  DeadSnake& dead = dead_snakes_.emplace_back(DeadSnake{.facing = animated.facing(), .style = style});
  animated.trace(4, dead.sections);
  particles_.add(animated.head(), {kWhite, 16, 13, 0.13F, Millis(550)});
  const std::size_t stride = std::max<std::size_t>(3, dead.sections.size() / kMaxBurstsInABody);
  for (std::size_t i = 0; i < dead.sections.size(); i += stride) {
    particles_.add(dead.sections[i].at, {style.colour, 5, 6, 0.22F, Millis(1000)});
  }
}

void Effects::advance(Elapsed step) {
  particles_.advance(step);
  age_and_expire(dead_snakes_, step, kDeadSnakeFadeTime);
  age_and_expire(meals_, step, kMealEffectTime);
  if (death_mark_ && (death_mark_->age += step) > kFatalMark) death_mark_.reset();
}

void Effects::paint(Canvas& canvas, const Viewport& viewport, const Board& board) const {
  for (const DeadSnake& dead : dead_snakes_) {
    const float gone = dead.age / kDeadSnakeFadeTime;
    const SnakeStyle style{blend(kWhite, dead.style.colour, 0.3F + 3 * gone).faded(1 - gone * gone),
                           dead.style.pattern};
    paint_snake(
        canvas, viewport, board,
        {.sections = dead.sections, .facing = dead.facing, .style = style, .expression = Expression::Dead});
  }
  for (const Particle& particle : particles_.all()) {
    if (!particle.alive()) continue;
    each_wrapped_copy(board, particle.at, 0, [&](Vec at) {
      canvas.disc(viewport.pixel(at), particle.radius * viewport.cell * (0.3F + 0.7F * particle.life_left()),
                  particle.colour.faded(2 * particle.life_left()));
    });
  }
  for (const MealEffect& eaten : meals_) {
    const Vec at = viewport.pixel(vec(eaten.meal.cell));
    const float gone = eaten.age / kMealEffectTime;
    if (eaten.age < kItemShrinkTime)
      paint_item(canvas, eaten.meal.item, at, viewport.cell * (1 - eaten.age / kItemShrinkTime), 0);
    canvas.ring(at, viewport.cell * (0.4F + 2.4F * gone), 0.08F * viewport.cell,
                colour_of(eaten.meal.item).faded(0.7F - 2 * gone));
    if (eaten.points <= 0) continue;
    canvas.text(
        "+" + std::to_string(eaten.points), at - Vec{0, viewport.cell * (0.9F + gone)},
        {std::max(16.F, 0.7F * viewport.cell), kGold.faded(2.5F - 2.5F * gone), Weight::Bold, Align::Centre});
  }
}

void Effects::paint_fatal_cell(Canvas& canvas, const Viewport& viewport, const Board& board) const {
  if (!death_mark_) return;
  // A cell off the board is marked on the edge that it lies beyond.
  const Vec first = vec(Cell{board.origin, 0}) - Vec{0.5F, 0.5F};
  const Vec cell = vec(death_mark_->cell);
  const Vec at = viewport.pixel({std::clamp(cell.x, first.x, first.x + static_cast<float>(board.width)),
                                 std::clamp(cell.y, first.y, first.y + static_cast<float>(board.height))});
  const float opacity = 6 * (1 - death_mark_->age / kFatalMark);
  const float arm = 0.27F * viewport.cell;
  canvas.disc(at, 0.62F * viewport.cell, Colour{215, 45, 35}.faded(opacity));
  for (const float side : {-arm, arm})
    canvas.line(at - Vec{arm, side}, at + Vec{arm, side}, 0.17F * viewport.cell, kWhite.faded(opacity));
}

}  // namespace snakepit::client::gui
