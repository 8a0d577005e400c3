#include "client/ui/scene_builder.hpp"

#include <utility>

namespace snakepit::client {

bool SceneBuilder::on_snapshot(const View& view, std::optional<SeatId> own, std::optional<PersonalBest> best,
                               Time now) {
  for (const MemberView& member : view.room.members) names_[member.seat] = member.name;
  for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
    if (!view.snakes[seat].body.empty()) last_seen_[seat] = view.snakes[seat].body.front();
  }
  if (view.progress.phase == Phase::Countdown) deaths_.clear();
  for (const Death& death : view.happened.deaths) {
    deaths_.push_front({entry(death, own), now});
    last_seen_[death.seat] = death.cell;
    if (death.seat == own) own_death_ = deaths_.front().entry;
  }
  deaths_.resize(std::min<std::size_t>(deaths_.size(), kMaxSeats));

  // The camera stays on a snake that has just died, and then moves to one that plays on.
  const std::optional<SeatId> shown = focus(view, own);
  const bool just_died = std::any_of(deaths_.begin(), deaths_.end(), [&](const TimedEntry& timed) {
    return timed.entry.death.seat == shown && now - timed.at < kFatalMarkTime;
  });
  const bool stays =
      shown && (on_board(view.snakes[*shown].state) || just_died || (shown == own && !view.traits.rounds));
  if (!stays) watch_next(view, own, 1);
  if (!own) return false;

  const SnakeView& snake = view.snakes[*own];
  const bool over = view.progress.phase == Phase::RoundOver || view.progress.phase == Phase::MatchOver;
  const bool was_playing = std::exchange(playing_, on_board(snake.state) && !over);
  if (playing_) {
    own_death_.reset();
    new_best_ = false;
    watched_.reset();
  } else if (was_playing) {
    new_best_ = view.room.ranked && best && snake.score > best->score;
  }
  return was_playing && !playing_;
}

void SceneBuilder::watch_next(const View& view, std::optional<SeatId> own, int step) {
  std::size_t seat = focus(view, own).value_or(view.snakes.size() - 1);
  for (std::size_t tried = 0; tried < view.snakes.size(); ++tried) {
    seat = cycled(seat, step, view.snakes.size());
    if (!on_board(view.snakes[seat].state)) continue;
    watched_ = static_cast<SeatId>(seat);
    return;
  }
}

Scene SceneBuilder::scene(const View& view, Viewer viewer, Time now) const {
  viewer.death = own_death_;
  viewer.new_best = new_best_;
  Scene scene{.view = &view,
              .own = viewer.seat,
              .focus = focus(view, viewer.seat),
              .title = title_of(view.room),
              .facts = facts_of(view),
              .points_label = points_label_of(view),
              .standings = standings_of(view),
              .banner = banner_of(view, viewer),
              .alert = alert_of(view, viewer)};
  if (scene.focus) {
    scene.spot = last_seen_[*scene.focus];
    scene.card = score_card_of(view, *scene.focus, scene.focus == viewer.seat);
  }
  for (const TimedEntry& timed : deaths_) {
    if (now - timed.at >= kKillFeedTime) break;
    scene.deaths.push_back(timed.entry);
    scene.deaths.back().age = now - timed.at;
  }
  return scene;
}

std::optional<SeatId> SceneBuilder::focus(const View& view, std::optional<SeatId> own) const {
  const bool steering = own && on_board(view.snakes[*own].state);
  return !steering && watched_ && *watched_ < view.snakes.size() ? watched_ : own;
}

KillFeedEntry SceneBuilder::entry(const Death& death, std::optional<SeatId> own) const {
  const auto name = [&](std::optional<SeatId> seat, const char* you, const char* unknown) -> std::string {
    return !seat ? unknown : seat == own ? you : names_[*seat].empty() ? unknown : names_[*seat];
  };
  return {death, death_line(death, name(death.seat, "You", "A snake"), name(death.killer, "you", "a snake"))};
}

}  // namespace snakepit::client
