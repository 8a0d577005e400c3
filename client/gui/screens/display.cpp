#include "client/gui/screens/display.hpp"

#include "client/gui/screens/chat.hpp"
#include "client/gui/screens/decorations.hpp"
#include "client/gui/screens/help.hpp"
#include "client/gui/screens/hud.hpp"
#include "client/gui/screens/lobby.hpp"
#include "client/replay/replay_player.hpp"
#include "client/session/session.hpp"

namespace snakepit::client::gui {
namespace {

TickTiming timing_of(const App& app, const View& view, Time now) {
  const ReplayPlayer* replay = app.replay();
  if (replay == nullptr) return gui::timing_of(*app.session());
  TickTiming timing{view.tick, std::chrono::duration_cast<Duration>(view.schedule.period / replay->speed())};
  if (!replay->paused() && !replay->ended() && app.screen() == Screen::Replay) {
    timing.due = now - std::chrono::duration_cast<Duration>(timing.period * replay->tick_fraction());
  }
  return timing;
}

std::array<std::string_view, kMaxSeats> recent_emotes(const Scene& scene) {
  constexpr Duration kEmoteTime = Millis(2500);
  std::array<std::string_view, kMaxSeats> emotes;
  for (const ChatLine& line : scene.chat) {
    if (line.emote && line.seat && line.age < kEmoteTime && emotes[*line.seat].empty())
      emotes[*line.seat] = line.text;
  }
  return emotes;
}

}  // namespace

std::optional<SeatId> own_seat(const App& app) {
  return app.replay() == nullptr && app.session() != nullptr ? app.session()->seat() : std::nullopt;
}

std::string shown_link(const App& app) {
  return app.screen() == Screen::Game     ? app.scene().value_or(Scene{}).link
         : app.screen() == Screen::Invite ? app.menu().link
                                          : "";
}

TurnTicks Display::turn_ticks(const App& app, Look look) const {
  // The classic look draws no head ahead.
  if (look == Look::Classic || shown_ == nullptr) return {};
  const auto tick_of = [&](const Session* player) {
    return player != nullptr && player->seat() ? board_.tick_for_turn(*player->seat()) : 0;
  };
  const Session* second = app.second_session();
  return {tick_of(app.session()), tick_of(second != nullptr ? second : app.session())};
}

void Display::on_snapshot(const App& app, const View& view, bool follows, Time now) {
  const bool sought = app.replay() != nullptr && !follows;
  if (std::exchange(shown_, &view) != &view || sought) board_ = {};
  board_.on_snapshot(view, timing_of(app, view, now), own_seat(app), now);
}

void Display::paint(Canvas& canvas, const App& app, Preferences preferences, Time now) {
  const Painter painter(canvas, now.time_since_epoch() % Seconds(3600));
  const Screen screen = app.screen();
  const std::optional<Scene> scene = app.scene();
  const bool in_play = screen == Screen::Game || screen == Screen::Replay;
  const Menu menu = app.menu();
  if (scene) {
    paint_scene(painter, app, *scene, preferences.look, now);
    if (!in_play && screen != Screen::Chat) canvas.fill(canvas.bounds(), kBackground.faded(0.7F));
  } else {
    shown_ = nullptr;
    paint_backdrop(painter);
  }

  menus_.begin();
  if (screen == Screen::Help) {
    paint_help(painter, app.help_keys());
  } else if (screen == Screen::Title) {
    menus_.paint_title(painter, menu);
  } else if (screen == Screen::Chat && scene) {
    paint_chat_entry(painter, *scene, menu.rows.front());
  } else if (!in_play) {
    menus_.paint(painter, menu,
                 screen == Screen::Connecting || screen == Screen::NoServer || is_entry(screen));
    if (screen == Screen::Results && scene && !scene->chat.empty() && scene->chat.front().age < kChatTime) {
      const ChatLine& said = scene->chat.front();
      painter.toast(said.name + ": " + said.text,
                    {painter.bounds().centre().x, painter.bounds().bottom() - kHintsHeight - 14}, 14, kInk,
                    kRaised);
    }
  }

  std::vector<KeyHint> hints = in_play && scene ? scene->hints : menu.hints;
  if (in_play && scene && !scene->in_lobby())
    hints.insert(hints.end(), {{"c", "look"}, {"m", preferences.muted ? "sound is off" : "mute"}});
  if (!shown_link(app).empty()) hints.insert(hints.begin() + 1, {"Ctrl+C", "copy link"});
  if (!(in_play && scene && scene->alert && counts_down(*scene->alert))) menus_.paint_hints(painter, hints);
  if (const std::string notice = app.notice(); !notice.empty()) {
    painter.toast(notice, {painter.bounds().centre().x, painter.bounds().bottom() - kHintsHeight - 36}, 16,
                  kBackground, kGold);
  }
}

void Display::paint_scene(const Painter& painter, const App& app, const Scene& scene, Look look, Time now) {
  const View& view = *scene.view;
  // A replay's first snapshot comes before anyone listens, and a paused room sends none after a replay.
  if (shown_ != &view) on_snapshot(app, view, false, now);
  const LocalTurns first = scene.own ? LocalTurns::of(*app.session()) : LocalTurns{};
  const LocalTurns second = scene.second ? LocalTurns::of(*app.second_session()) : LocalTurns{};
  board_.advance(view, timing_of(app, view, now), first, now, second);
  if (scene.in_lobby()) return paint_lobby(painter, scene);

  const Rect space = board_space(painter, scene.bot_output.has_value());
  BoardPlace place{space};
  const BoardOptions options{painter.pixels(space), painter.scale(),      look,        scene.own, scene.focus,
                             scene.second,          recent_emotes(scene), scene.ghosts};
  if (const std::optional<Viewport> viewport = board_.paint(painter.canvas(), view, options)) {
    const float point = 1 / painter.scale();
    place.frame = around(viewport->frame.centre() * point, viewport->frame.size() * point);
    if (scene.spot) place.spot = viewport->pixel(vec(*scene.spot)) * point;
    if (scene.alert && counts_down(*scene.alert)) {
      for (const SnakeView& snake : view.snakes) {
        for (const Cell cell : snake.body)
          place.snakes.push_back(
              around(viewport->pixel(vec(cell)) * point, Vec{2, 2} * (viewport->cell * point)));
      }
    }
  }
  paint_hud(painter, scene, look);
  if (const ReplayPlayer* replay = app.replay()) {
    paint_replay_bar(painter, space,
                     saturate(Elapsed(replay->position()) / std::max<Duration>(replay->length(), Millis(1))));
  }

  const std::optional<Banner::Kind> banner = scene.banner ? std::optional(scene.banner->kind) : std::nullopt;
  if (std::exchange(banner_, banner) != banner) {
    banner_since_ = now;
    banner_spot_ = place.spot;
  }
  if (app.screen() != Screen::Game && app.screen() != Screen::Replay && app.screen() != Screen::Chat) return;
  if (scene.alert) paint_alert(painter, *scene.alert, place, digit_place_);
  paint_banner(painter, scene, {place.frame, banner_spot_}, look, now - banner_since_);
}

}  // namespace snakepit::client::gui
