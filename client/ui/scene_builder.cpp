#include "client/ui/scene_builder.hpp"

#include <utility>

namespace snakepit::client {
namespace {

// Two snakes that meet head-on kill each other, and the feed tells it once: of `favoured`, or else of the
// lower seat.
bool is_duplicate_head_on(const View& view, const Death& death, std::optional<SeatId> favoured) {
  if (death.cause != Cause::Head || death.seat == favoured) return false;
  return std::any_of(view.happened.deaths.begin(), view.happened.deaths.end(), [&](const Death& other) {
    return other.cause == Cause::Head && other.seat == death.killer && other.killer == death.seat &&
           (other.seat == favoured || other.seat < death.seat);
  });
}

}  // namespace

bool SceneBuilder::on_snapshot(const View& view, std::optional<SeatId> own, std::optional<PersonalBest> best,
                               Time now) {
  for (const MemberView& member : view.room.members) names_[member.seat] = member.name;
  for (std::size_t seat = 0; seat < view.snakes.size(); ++seat) {
    if (!view.snakes[seat].body.empty()) last_seen_[seat] = view.snakes[seat].body.front();
  }
  if (view.progress.phase == Phase::Countdown) {
    deaths_.clear();
    own_death_.reset();
  }
  if (std::exchange(best_here_mode_, view.room.mode) != view.room.mode) best_here_ = 0;
  for (const Death& death : view.happened.deaths) {
    last_seen_[death.seat] = death.cell;
    if (death.seat == own) {
      own_death_ = entry(death, own);
      own_place_ = place_of(view, death.seat, death.score);
      best_here_ = std::max(best_here_, death.score);
    }
    const bool involved = own && (death.seat == own || death.killer == own);
    if (!is_duplicate_head_on(view, death, involved ? own : watched_))
      deaths_.push_front({entry(death, own), now});
  }
  deaths_.resize(std::min<std::size_t>(deaths_.size(), kMaxSeats));

  // The camera stays on a snake that has just died, and then moves to one that plays on.
  const std::optional<SeatId> shown = focus(view, own);
  const bool just_died = std::any_of(deaths_.begin(), deaths_.end(), [&](const TimedEntry& timed) {
    return timed.entry.death.seat == shown && now - timed.at < kFatalMarkTime;
  });
  const bool stays = shown && ((on_board(view.snakes[*shown].state) && !has_left(view, *shown)) ||
                               just_died || (shown == own && !view.traits.rounds));
  if (!stays) watch_next(view, own, 1);
  if (!own) return false;

  const SnakeView& snake = view.snakes[*own];
  if (snake.state == SnakeState::Dead && !own_death_ && view.progress.phase != Phase::Countdown)
    recall_own_death(view, *own);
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

// A death that no snapshot showed, since it came while this client was away.
void SceneBuilder::recall_own_death(const View& view, SeatId own) {
  const MemberView* member = view.room.member(own);
  if (member == nullptr || member->cause == Cause::None) return;
  const Death death{
      .seat = own, .cause = member->cause, .ground = member->ground, .score = view.snakes[own].score};
  own_death_ = {death, death_line(death, shared_ ? member->name : "You",
                                  member->killer.empty() ? "a snake" : member->killer)};
  own_place_.clear();
}

void SceneBuilder::watch_next(const View& view, std::optional<SeatId> own, int step) {
  std::size_t seat = focus(view, own).value_or(view.snakes.size() - 1);
  for (std::size_t tried = 0; tried < view.snakes.size(); ++tried) {
    seat = cycled(seat, step, view.snakes.size());
    if (!on_board(view.snakes[seat].state) || has_left(view, static_cast<SeatId>(seat))) continue;
    watched_ = static_cast<SeatId>(seat);
    return;
  }
}

Scene SceneBuilder::scene(const View& view, Viewer viewer, Time now) const {
  viewer.death = own_death_;
  viewer.new_best = new_best_;
  viewer.place = own_death_ ? own_place_ : "";
  viewer.best_here = best_here_;
  viewer.shared = shared_;
  Scene scene{.view = &view,
              .own = viewer.seat,
              .focus = focus(view, viewer.seat),
              .title = title_of(view.room),
              .facts = facts_of(view),
              .points_label = points_label_of(view),
              .standings = standings_of(view),
              .teams = team_scores_of(view),
              .banner = banner_of(view, viewer),
              .alert = alert_of(view, viewer)};
  if (scene.in_lobby()) {
    scene.lobby = view.room.members;
    const auto order = [](const MemberView& member) {
      return std::tuple(member.team, member.kind == PlayerKind::House, member.seat);
    };
    std::sort(scene.lobby.begin(), scene.lobby.end(),
              [&](const auto& a, const auto& b) { return order(a) < order(b); });
  }
  if (scene.focus) {
    scene.spot = last_seen_[*scene.focus];
    scene.card = score_card_of(view, *scene.focus, scene.focus == viewer.seat && !shared_);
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
    return !seat ? unknown : seat == own && !shared_ ? you : names_[*seat].empty() ? unknown : names_[*seat];
  };
  return {death, death_line(death, name(death.seat, "You", "A snake"), name(death.killer, "you", "a snake"))};
}

}  // namespace snakepit::client
