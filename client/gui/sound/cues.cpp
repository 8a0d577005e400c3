#include "client/gui/sound/sound.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kOthersVolume = 0.15F;
constexpr float kWatchedVolume = 0.5F;

Cue cue_of(Item item) {
  switch (item) {
    case Item::None:
    case Item::Fruit:
    case Item::Rune: return Cue::Eat;
    case Item::Gem: return Cue::Gem;
    case Item::Poison: return Cue::Poison;
    case Item::Flute: return Cue::Flute;
  }
  return Cue::Eat;
}

}  // namespace

Volumes cues_of(const View& view, std::optional<SeatId> own, SnakeState own_before) {
  Volumes volumes{};
  const auto play = [&](Cue cue, std::optional<SeatId> whose) {
    const float wanted = !whose || whose == own ? 1 : own ? kOthersVolume : kWatchedVolume;
    float& volume = volumes[static_cast<std::size_t>(cue)];
    volume = std::max(volume, wanted);
  };
  const TickEvents& happened = view.happened;
  const Progress& progress = view.progress;
  for (const Meal& meal : happened.meals) play(cue_of(meal.item), meal.seat);
  for (const SeatId seat : happened.shed) play(Cue::Shed, seat);
  for (const Death& death : happened.deaths) {
    if (death.cause != Cause::Left) play(death.cause == Cause::Filled ? Cue::Win : Cue::Death, death.seat);
  }
  if (happened.charm_changed && progress.charm == Charm::Warning) play(Cue::Warning, std::nullopt);
  if (happened.charm_changed && progress.charm == Charm::Active) play(Cue::Charm, std::nullopt);
  if (happened.phase_changed && progress.winner) play(Cue::Win, progress.winner);
  if (happened.phase_changed && own && progress.winning_team != 0 &&
      progress.winning_team == view.snakes[*own].team)
    play(Cue::Win, own);
  if (own && own_before == SnakeState::Starting && view.snakes[*own].state == SnakeState::Alive) {
    play(Cue::Go, own);
  }
  return volumes;
}

}  // namespace snakepit::client::gui
