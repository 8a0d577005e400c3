// snakepit-gui: the game in a window.
#include <fmt/format.h>

#include <csignal>

#include "client/app/app_options.hpp"
#include "client/app/command_line.hpp"
#include "client/app/local_server.hpp"
#include "client/gui/controls.hpp"
#include "client/gui/renderer.hpp"
#include "client/gui/speaker.hpp"
#include "client/gui/window.hpp"
#include "client/net/loop.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::gui {
namespace {

Preferences recall(const Profile& profile) {
  return {ascii_lower(profile.get("look")) == "classic" ? Look::Classic : Look::Smooth,
          ascii_lower(profile.get("sound")) == "off"};
}

// A profile that cannot be written is no reason to end a game.
void remember(const Profile& profile, Preferences preferences) {
  try {
    profile.set("look", preferences.look == Look::Classic ? "classic" : "smooth");
    profile.set("sound", preferences.muted ? "off" : "on");
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "{}\n", error.what());
  }
}

Exit play(const Launch& launch) {
  Loop loop;
  const Profile profile;
  AppOptions options = app_options(dial_on(loop), profile);
  options.exit_on_failure = false;
  options.offers_second_player = true;
  options.draws_ghosts = true;
  options.start_server = local_server_starter();
  App app(launch, std::move(options));
  bool signalled = false;
  loop.on_signals({SIGINT, SIGTERM, SIGHUP}, [&](int) { signalled = true; });
  Preferences preferences = recall(profile);

  Fonts fonts;
  const Window window;
  const Renderer renderer;
  Speaker speaker;
  Canvas canvas(fonts);
  Display display;
  Controls controls(app, preferences);

  SnakeState own_state = SnakeState::Absent;
  app.on_snapshot([&](const View& view, bool follows) {
    display.on_snapshot(app, view, follows, Clock::now());
    const std::optional<SeatId> own = own_seat(app);
    if (follows && !preferences.muted) speaker.play(cues_of(view, own, own_state));
    own_state = own ? view.snakes[*own].state : SnakeState::Absent;
  });

  while (!app.exit() && !signalled && !WindowShouldClose()) {
    canvas.begin(Window::size(), kBackground);
    display.paint(canvas, app, preferences, Clock::now());
    BeginDrawing();
    renderer.draw(canvas, fonts);
    EndDrawing();
    // Keys go out first. The network comes last, so that the slow first frame does not spoil the first ping.
    const Preferences before = preferences;
    controls.read(display.menus(), display.turn_ticks(app, preferences.look));
    loop.poll();
    app.set_visible(!IsWindowMinimized());
    app.update();
    if (preferences != before) remember(profile, preferences);
  }
  return app.exit().value_or(Exit{});
}

}  // namespace
}  // namespace snakepit::client::gui

int main(int argc, char** argv) {
  const snakepit::client::Exit exit =
      snakepit::client::run_client("snakepit-gui", argc, argv, snakepit::client::gui::play);
  if (!exit.line.empty()) fmt::print(stderr, "{}\n", exit.line);
  return exit.status;
}
