// snakepit: the terminal client.
#include <unistd.h>

#include <csignal>
#include <utility>

#include "client/app/app_options.hpp"
#include "client/app/command_line.hpp"
#include "client/app/local_server.hpp"
#include "client/net/loop.hpp"
#include "client/terminal/draw_app.hpp"
#include "client/terminal/terminal.hpp"

namespace snakepit::client::tui {
namespace {

// Keys and snapshots end the wait at once. This only paces replays, blinking and countdowns.
constexpr Duration kMaxWait = Millis(50);
constexpr Duration kReplayWait = Millis(15);

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void take_keys(const Terminal& terminal, App& app) {
  while (const std::optional<Keystroke> keystroke = terminal.read()) {
    if (const Key* key = std::get_if<Key>(&*keystroke)) {
      app.press(*key);
    } else if (const KeypadDigit* keypad = std::get_if<KeypadDigit>(&*keystroke)) {
      app.steer_by_keypad();
      app.type({&keypad->digit, 1});
    } else {
      app.type(std::get<std::string>(*keystroke));
    }
  }
}

Exit play(const Launch& launch) {
  int signal = 0;
  bool stopping = false;
  Loop loop;
  // Must precede curses, which would install its own handlers.
  loop.on_signals({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP}, [&](int number) {
    stopping = number == SIGTSTP && !launch.kiosk;
    if (number != SIGTSTP) signal = number;
  });
  const Terminal terminal;
  AppOptions options = launch.kiosk ? kiosk_options(dial_on(loop), variable("SNAKEPIT_KIOSK_SECRET"),
                                                    variable("SSH_CONNECTION"))
                                    : app_options(dial_on(loop));
  if (!launch.kiosk) options.start_server = local_server_starter();
  App app(launch, std::move(options));
  loop.wake_on_input(STDIN_FILENO);
  Camera camera;
  while (signal == 0 && !terminal.hung_up()) {
    if (std::exchange(stopping, false)) {
      // Opening the room menu pauses a solo game.
      if (app.screen() == Screen::Game) app.press(Key::Back);
      terminal.suspend();
    }
    take_keys(terminal, app);
    Canvas canvas = terminal.blank_canvas();
    app.set_visible(!too_small(canvas));
    app.update();
    if (const std::optional<Exit>& exit = app.exit()) return *exit;
    draw_app(canvas, app, camera, terminal.theme(), Clock::now());
    terminal.show(canvas);
    loop.wait(app.screen() == Screen::Replay ? kReplayWait : kMaxWait);
  }
  return {128 + (signal != 0 ? signal : SIGHUP)};
}

}  // namespace
}  // namespace snakepit::client::tui

int main(int argc, char** argv) {
  const snakepit::client::Exit exit =
      snakepit::client::run_client("snakepit", argc, argv, snakepit::client::tui::play);
  if (!exit.line.empty()) std::fprintf(stderr, "snakepit: %s\n", exit.line.c_str());
  return exit.status;
}
