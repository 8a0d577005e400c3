// An App's keys and scene while a board is on screen.
#include <fmt/core.h>

#include "client/ui/app_state.hpp"
#include "client/ui/legend.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kSeekStep = Seconds(5);

static_assert(static_cast<int>(Key::Up) == static_cast<int>(Direction::Up) &&
              static_cast<int>(Key::Left) == static_cast<int>(Direction::Left));

bool plays_alone(const Session& session) {
  const auto& members = session.view().room.members;
  return session.seat() && std::all_of(members.begin(), members.end(), [&](const MemberView& member) {
           return member.seat == session.seat() || member.kind == PlayerKind::House;
         });
}

void toggle_ready(AppState& app) {
  const std::optional<SeatId> seat = app.session->seat();
  const MemberView* own = seat ? app.session->view().room.member(*seat) : nullptr;
  if (own == nullptr) return;
  pb::ClientMessage message;
  message.mutable_ready()->set_ready(!own->ready);
  request(app, message);
}

void play_again(AppState& app) {
  const SnakeView* own = app.session->snake();
  const bool may = own != nullptr && own->state == SnakeState::Dead && !app.session->view().traits.rounds;
  if (may && app.allowance.spend(1, app.now())) app.session->respawn();
}

void steer(AppState& app, Key key) {
  Session& session = *app.session;
  if (!session.seat()) {
    if (sideways(key) != 0) app.builder.watch_next(session.view(), std::nullopt, sideways(key));
  } else if (on_board(session.snake()->state) && app.allowance.spend(1, app.now())) {
    session.turn(static_cast<Direction>(key));
  }
}

std::vector<KeyHint> game_hints(const Session& session, const Scene& scene) {
  std::vector<KeyHint> hints;
  if (scene.banner && scene.banner->kind == Banner::Kind::GameOver) {
    hints.push_back({"r", "play again"});
  } else if (scene.own && on_board(session.view().snakes[*scene.own].state)) {
    hints.push_back({"Arrows", "turn"});
  } else {
    hints.push_back({"Tab", "follow"});
  }
  if (session.is_host() || plays_alone(session)) hints.push_back({"p", "pause"});
  hints.insert(hints.end(), {{"Esc", "menu"}, {"?", "help"}, {"q", "quit"}});
  return hints;
}

}  // namespace

void press_in_game(AppState& app, Key key) {
  const View& view = app.session->view();
  const bool held = view.room.activity == Activity::Waiting;
  pb::ClientMessage start;
  start.mutable_start();
  switch (key) {
    case Key::Up:
    case Key::Right:
    case Key::Down:
    case Key::Left: return steer(app, key);
    case Key::Accept:
      if (view.room.activity == Activity::Paused) return set_paused(app, false);
      [[fallthrough]];
    case Key::Again: return held ? toggle_ready(app) : play_again(app);
    case Key::Pause: return set_paused(app, view.room.activity != Activity::Paused);
    case Key::Start:
      if (held) request(app, start);
      return;
    case Key::Next: return app.builder.watch_next(view, app.session->seat(), 1);
    case Key::Back: return app.open(Screen::RoomMenu);
    default: return;
  }
}

void press_in_replay(AppState& app, Key key) {
  if (!app.replay) return;
  ReplayPlayer& replay = *app.replay;
  switch (key) {
    case Key::Up: return replay.change_speed(1);
    case Key::Down: return replay.change_speed(-1);
    case Key::Right:
    case Key::Left: return replay.seek(replay.position() + sideways(key) * kSeekStep);
    case Key::StepBack:
    case Key::StepForward: return replay.step(key == Key::StepForward);
    case Key::Accept:
    case Key::Pause:
      if (!replay.ended()) return replay.set_paused(!replay.paused());
      [[fallthrough]];
    case Key::Again:
      app.replay_story.watch(replay.featured_seat());
      replay.seek({});
      return replay.set_paused(false);
    case Key::Next: return app.replay_story.watch_next(replay.view(), std::nullopt, 1);
    default: return;
  }
}

void set_paused(AppState& app, bool paused) {
  pb::ClientMessage message;
  message.mutable_pause()->set_paused(paused);
  request(app, message);
}

// One who plays alone should not die while reading the help.
void pause_behind_menus(AppState& app) {
  if (!app.in_room()) return;
  const Session& session = *app.session;
  if (app.screen() == Screen::Game) {
    if (std::exchange(app.paused_for_menu, false)) set_paused(app, false);
    return;
  }
  const Activity activity = session.view().room.activity;
  const bool moving = activity == Activity::Running || activity == Activity::Resuming;
  if (!app.paused_for_menu && moving && plays_alone(session) && on_board(session.snake()->state)) {
    app.paused_for_menu = true;
    set_paused(app, true);
  }
}

void play_replay(AppState& app, const std::filesystem::path& file) {
  ReplayPlayer& replay = app.replay.emplace(ReplayPlayer::from_file(file));
  app.replay_story = {};
  app.replay_story.watch(replay.featured_seat());
  replay.on_snapshot = [&app, &replay](bool follows) {
    if (!follows) app.replay_story.forget_deaths();
    // The replay's own time, so that a fatal cell stays marked during a pause.
    app.replay_story.follow(replay.view(), std::nullopt, Time(replay.position()));
    if (app.on_snapshot) app.on_snapshot(replay.view(), follows);
  };
  replay.on_snapshot(false);
  app.replay_at = app.now();
  app.open(Screen::Replay);
}

Scene game_scene(const AppState& app) {
  const Session& session = *app.session;
  const ServerClock& clock = session.server_clock();
  Viewer viewer{.seat = session.seat(), .host = session.is_host()};
  if (clock.known())
    viewer.until = std::min<Duration>(clock.local(session.view().room.until) - app.now(), Seconds(99));
  Scene scene = app.builder.scene(session.view(), viewer, app.now());
  if (app.room_locked) scene.facts.emplace_back("Private");
  if (!viewer.seat && session.view().synced) scene.facts.emplace_back("Watching");
  scene.hints = game_hints(session, scene);
  if (!app.online()) {
    scene.banner = {Banner::Kind::Reconnecting, "Reconnecting...", {session.problem()}, "Press q to quit"};
    scene.alert.reset();
  } else if (session.stalled()) {
    scene.banner = {Banner::Kind::Stalled,
                    "The game stands still",
                    {"The server's database is away."},
                    "Play goes on by itself"};
    scene.alert.reset();
  } else if (clock.known()) {
    scene.ping = std::chrono::round<Millis>(clock.round_trip());
  }
  return scene;
}

Scene replay_scene(const AppState& app, const ReplayPlayer& replay) {
  Scene scene = app.replay_story.scene(replay.view(), {.live = false}, Time(replay.position()));
  scene.title = "Replay: " + scene.title;
  scene.facts.push_back(
      fmt::format("{} / {}", minutes_and_seconds(replay.position()), minutes_and_seconds(replay.length())));
  scene.facts.push_back(replay.paused() ? "Paused" : fmt::format("Speed {}x", replay.speed()));
  if (replay.ended()) {
    scene.alert = {Banner::Kind::ReplayEnd, replay.damage().empty() ? "The end" : replay.damage()};
  }
  scene.hints = replay_keys();
  return scene;
}

}  // namespace snakepit::client
