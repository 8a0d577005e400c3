// snakepit: the terminal client.
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "client/net/loop.hpp"
#include "client/terminal/draw_app.hpp"
#include "client/terminal/terminal.hpp"

namespace snakepit::client::tui {
namespace {

// Keys and snapshots end the wait at once. This only paces replays, blinking and countdowns.
constexpr Duration kLongestWait = Millis(50);
constexpr Duration kReplayWait = Millis(15);

void take_keys(const Terminal& terminal, App& app) {
  while (const std::optional<Keystroke> keystroke = terminal.read()) {
    if (const Key* key = std::get_if<Key>(&*keystroke)) {
      app.press(*key);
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
    stopping = number == SIGTSTP;
    if (!stopping) signal = number;
  });
  const Terminal terminal;
  App app(launch, {.dial = dial_on(loop)});
  loop.wake_on_input(STDIN_FILENO);
  Camera camera;
  while (signal == 0 && !terminal.hung_up()) {
    if (std::exchange(stopping, false)) {
      // The room's menu pauses the game of one who plays alone.
      if (app.screen() == Screen::Game) app.press(Key::Back);
      terminal.suspend();
    }
    take_keys(terminal, app);
    app.update();
    if (const std::optional<Exit>& exit = app.exit()) return *exit;
    Canvas canvas = terminal.blank_canvas();
    draw_app(canvas, app, camera, terminal.theme(), Clock::now());
    terminal.show(canvas);
    loop.wait(app.screen() == Screen::Replay ? kReplayWait : kLongestWait);
  }
  return {128 + (signal != 0 ? signal : SIGHUP)};
}

Exit run(int argc, const char* const* argv) {
  try {
    const Launch launch = parse_command_line("snakepit", argc, argv);
    fmt::print("{}", launch.answer);
    return launch.answer.empty() ? play(launch) : Exit{};
  } catch (const std::invalid_argument& error) {
    return {2, error.what()};
  } catch (const std::exception& error) {
    return {1, error.what()};
  }
}

}  // namespace
}  // namespace snakepit::client::tui

int main(int argc, char** argv) {
  const snakepit::client::Exit exit = snakepit::client::tui::run(argc, argv);
  if (!exit.line.empty()) std::fprintf(stderr, "snakepit: %s\n", exit.line.c_str());
  return exit.status;
}
