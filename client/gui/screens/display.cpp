#include "client/gui/screens/display.hpp"

#include "client/gui/screens/help.hpp"
#include "client/gui/screens/hud.hpp"
#include "client/gui/screens/ornaments.hpp"
#include "client/replay/replay_player.hpp"
#include "client/session/session.hpp"

namespace snakepit::client::gui {
namespace {

Beat beat_of(const App& app, const View& view, Time now) {
  const ReplayPlayer* replay = app.replay();
  if (replay == nullptr) return gui::beat_of(view, app.session()->server_clock());
  Beat beat{view.tick, std::chrono::duration_cast<Duration>(view.schedule.period / replay->speed())};
  if (!replay->paused() && !replay->ended() && app.screen() == Screen::Replay) {
    beat.due = now - std::chrono::duration_cast<Duration>(beat.period * replay->tick_fraction());
  }
  return beat;
}

}  // namespace

std::optional<SeatId> own_seat(const App& app) {
  return app.replay() == nullptr && app.session() != nullptr ? app.session()->seat() : std::nullopt;
}

void Display::take(const App& app, const View& view, bool follows, Time now) {
  const bool sought = app.replay() != nullptr && !follows;
  if (std::exchange(shown_, &view) != &view || sought) arena_ = {};
  arena_.take(view, beat_of(app, view, now), own_seat(app), now);
}

void Display::paint(Canvas& canvas, const App& app, Preferences preferences, Time now) {
  const Sheet sheet(canvas, now.time_since_epoch() % Seconds(3600));
  const Screen screen = app.screen();
  const std::optional<Scene> scene = app.scene();
  const bool in_play = screen == Screen::Game || screen == Screen::Replay;
  const Menu menu = app.menu();
  if (scene) {
    paint_scene(sheet, app, *scene, preferences.look, now);
    if (!in_play) canvas.fill(canvas.bounds(), kNight.faded(0.7F));
  } else {
    shown_ = nullptr;
    paint_backdrop(sheet);
  }

  menus_.begin();
  if (screen == Screen::Help) {
    paint_help(sheet, app.replay() != nullptr);
  } else if (screen == Screen::Title) {
    menus_.paint_title(sheet, menu);
  } else if (!in_play) {
    menus_.paint(sheet, menu, screen == Screen::Connecting || is_entry(screen));
  }

  std::vector<KeyHint> hints = in_play && scene ? scene->hints : menu.hints;
  if (in_play) hints.insert(hints.end(), {{"c", "look"}, {"m", preferences.muted ? "sound is off" : "mute"}});
  menus_.paint_hints(sheet, hints);
  if (const std::string notice = app.notice(); !notice.empty()) {
    sheet.toast(notice, {sheet.bounds().centre().x, sheet.bounds().bottom() - kHintsHeight - 36}, 16, kNight,
                kGold);
  }
}

void Display::paint_scene(const Sheet& sheet, const App& app, const Scene& scene, Look look, Time now) {
  const View& view = *scene.view;
  // A replay's first snapshot comes before anyone listens, and a paused room sends none after a replay.
  if (shown_ != &view) take(app, view, false, now);
  const Steering steering = scene.own ? Steering::of(scene.own, app.session()->pending_turns()) : Steering{};
  arena_.advance(view, beat_of(app, view, now), steering, now);

  BoardPlace place{board_space(sheet)};
  const Showing showing{sheet.pixels(place.frame), sheet.scale(), look, scene.own, scene.focus};
  if (const std::optional<Lens> lens = arena_.paint(sheet.canvas(), view, showing)) {
    const float point = 1 / sheet.scale();
    place.frame = around(lens->frame.centre() * point, lens->frame.size() * point);
    if (scene.spot) place.spot = lens->pixel(vec(*scene.spot)) * point;
  }
  paint_hud(sheet, scene, look);
  if (const ReplayPlayer* replay = app.replay()) {
    paint_replay_bar(sheet,
                     saturate(Elapsed(replay->position()) / std::max<Duration>(replay->length(), Millis(1))));
  }

  const std::optional<Banner::Kind> banner = scene.banner ? std::optional(scene.banner->kind) : std::nullopt;
  if (std::exchange(banner_, banner) != banner) {
    banner_since_ = now;
    banner_spot_ = place.spot;
  }
  if (app.screen() != Screen::Game && app.screen() != Screen::Replay) return;
  if (scene.alert) paint_alert(sheet, *scene.alert, place);
  paint_banner(sheet, scene, {place.frame, banner_spot_}, look, now - banner_since_);
}

}  // namespace snakepit::client::gui
