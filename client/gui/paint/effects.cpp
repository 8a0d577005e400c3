#include "client/gui/paint/effects.hpp"

#include "client/gui/paint/things.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Elapsed kGhostLife = Millis(650);
constexpr Elapsed kGulpLife = Millis(800);
constexpr Elapsed kSwallow = Millis(130);
constexpr Elapsed kFatalMark = Seconds(2);
constexpr std::size_t kMostLingering = 64;
constexpr std::size_t kMostBurstsInABody = 40;

template <typename Things>
void grow_older(Things& things, Elapsed step, Elapsed life) {
  for (auto& thing : things) thing.age += step;
  while (!things.empty() && things.front().age > life) things.pop_front();
}

}  // namespace

void Effects::take(const View& view, const Stage& stage, std::optional<SeatId> own) {
  const int score_before = std::exchange(own_score_, own ? view.snakes[*own].score : 0);
  for (const Meal& meal : view.happened.meals) {
    particles_.add(vec(meal.cell), {colour_of(meal.item), 14, 8, 0.14F, Millis(600)});
    if (gulps_.size() < kMostLingering)
      gulps_.push_back({meal, meal.seat == own ? own_score_ - score_before : 0});
  }
  for (const Death& death : view.happened.deaths) {
    if (death.seat < stage.serpents().size()) bury(stage.serpents()[death.seat], dress_of(death.seat));
    if (death.seat == own && death.cause != Cause::Filled && death.cause != Cause::Left)
      fatality_ = {death.cell};
  }
  for (const SeatId seat : view.happened.shed) {
    const auto& body = view.snakes[seat].body;
    if (!body.empty()) particles_.add(vec(body.back()), {{226, 218, 190}, 18, 6, 0.12F, Millis(700)});
  }
}

void Effects::bury(const Serpent& serpent, Dress dress) {
  if (!serpent.present() || ghosts_.size() >= kMostLingering) return;
  Ghost& ghost = ghosts_.emplace_back(Ghost{.facing = serpent.facing(), .dress = dress});
  serpent.trace(4, ghost.ribs);
  particles_.add(serpent.head(), {kWhite, 16, 13, 0.13F, Millis(550)});
  const std::size_t stride = std::max<std::size_t>(3, ghost.ribs.size() / kMostBurstsInABody);
  for (std::size_t i = 0; i < ghost.ribs.size(); i += stride) {
    particles_.add(ghost.ribs[i].at, {dress.colour, 5, 6, 0.22F, Millis(1000)});
  }
}

void Effects::advance(Elapsed step) {
  particles_.advance(step);
  grow_older(ghosts_, step, kGhostLife);
  grow_older(gulps_, step, kGulpLife);
  if (fatality_ && (fatality_->age += step) > kFatalMark) fatality_.reset();
}

void Effects::paint(Canvas& canvas, const Lens& lens, const Board& board) const {
  for (const Ghost& ghost : ghosts_) {
    const float gone = ghost.age / kGhostLife;
    const Dress dress{blend(kWhite, ghost.dress.colour, 0.3F + 3 * gone).faded(1 - gone * gone),
                      ghost.dress.pattern};
    paint_snake(canvas, lens, board,
                {.ribs = ghost.ribs, .facing = ghost.facing, .dress = dress, .mood = Mood::Dead});
  }
  for (const Particle& particle : particles_.all()) {
    if (!particle.alive()) continue;
    each_image(board, particle.at, 0, [&](Vec at) {
      canvas.disc(lens.pixel(at), particle.radius * lens.cell * (0.3F + 0.7F * particle.vigour()),
                  particle.colour.faded(2 * particle.vigour()));
    });
  }
  for (const Gulp& gulp : gulps_) {
    const Vec at = lens.pixel(vec(gulp.meal.cell));
    const float gone = gulp.age / kGulpLife;
    if (gulp.age < kSwallow) paint_item(canvas, gulp.meal.item, at, lens.cell * (1 - gulp.age / kSwallow), 0);
    canvas.ring(at, lens.cell * (0.4F + 2.4F * gone), 0.08F * lens.cell,
                colour_of(gulp.meal.item).faded(0.7F - 2 * gone));
    if (gulp.points <= 0) continue;
    canvas.text(
        "+" + std::to_string(gulp.points), at - Vec{0, lens.cell * (0.9F + gone)},
        {std::max(16.F, 0.7F * lens.cell), kGold.faded(2.5F - 2.5F * gone), Weight::Bold, Align::Centre});
  }
}

void Effects::paint_fatal_cell(Canvas& canvas, const Lens& lens, const Board& board) const {
  if (!fatality_) return;
  // A cell off the board is marked on the edge that it lies beyond.
  const Vec first = vec(Cell{board.origin, 0}) - Vec{0.5F, 0.5F};
  const Vec cell = vec(fatality_->cell);
  const Vec at = lens.pixel({std::clamp(cell.x, first.x, first.x + static_cast<float>(board.width)),
                             std::clamp(cell.y, first.y, first.y + static_cast<float>(board.height))});
  const float opacity = 6 * (1 - fatality_->age / kFatalMark);
  const float arm = 0.27F * lens.cell;
  canvas.disc(at, 0.62F * lens.cell, Colour{215, 45, 35}.faded(opacity));
  for (const float side : {-arm, arm})
    canvas.line(at - Vec{arm, side}, at + Vec{arm, side}, 0.17F * lens.cell, kWhite.faded(opacity));
}

}  // namespace snakepit::client::gui
