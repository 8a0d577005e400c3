#include "client/gui/window.hpp"

#include <raylib.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "client/gui/screens/painter.hpp"

namespace snakepit::client::gui {
namespace {

constexpr const char* kNoDisplay =
    "There is no display with OpenGL 3.3 to open a window on. Check DISPLAY, or play in the terminal with "
    "snakepit.";

// raylib's log is not for players, and it may give up on a window by a fatal entry instead of returning.
void on_raylib_log(int level, const char* /*format*/, va_list /*arguments*/) {
  if (level < LOG_FATAL) return;
  std::fprintf(stderr, "%s\n", kNoDisplay);
  std::_Exit(1);
}

// Scales the window up on a high-density display that reports physical pixels.
void fit_to_monitor() {
  const int monitor = GetCurrentMonitor();
  const Vec room = vec(Cell{GetMonitorWidth(monitor), GetMonitorHeight(monitor)});
  const float fitting = std::min(room.x / kBaseWindowSize.x, room.y / kBaseWindowSize.y);
  const float scale =
      fitting < 1 ? fitting : std::max(1.F, std::floor(fitting * 1.6F) / 2) / GetWindowScaleDPI().x;
  if (fitting <= 0 || (fitting >= 1 && scale <= 1)) return;
  const Vec size = kBaseWindowSize * scale;
  const Vector2 corner = GetMonitorPosition(monitor);
  SetWindowSize(static_cast<int>(size.x), static_cast<int>(size.y));
  SetWindowPosition(static_cast<int>(corner.x + (room.x - size.x) / 2),
                    static_cast<int>(corner.y + (room.y - size.y) / 2));
}

}  // namespace

Window::Window() {
  // With no display, SDL would fall back on a window that nobody can see.
  setenv("SDL_VIDEODRIVER", "x11,wayland", 0);
  // raylib cannot learn the scale of an SDL 2 window on Wayland, and would fill a corner of it.
  setenv("SDL_VIDEO_HIGHDPI_DISABLED", "1", 0);
  SetTraceLogCallback(on_raylib_log);
  // A minimised window must run on, or the server would drop it for its silence.
  SetConfigFlags(FLAG_WINDOW_RESIZABLE | FLAG_WINDOW_HIGHDPI | FLAG_VSYNC_HINT | FLAG_WINDOW_ALWAYS_RUN);
  InitWindow(static_cast<int>(kBaseWindowSize.x), static_cast<int>(kBaseWindowSize.y), "Snakepit");
  if (!IsWindowReady()) throw std::runtime_error(kNoDisplay);
  SetExitKey(KEY_NULL);
  SetWindowMinSize(560, 340);
  fit_to_monitor();
  // Only a cap, for a display that does not pace the frames itself.
  SetTargetFPS(std::max(60, GetMonitorRefreshRate(GetCurrentMonitor())) * 17 / 16);
}

Window::~Window() { CloseWindow(); }

Vec Window::size() { return vec(Cell{GetRenderWidth(), GetRenderHeight()}); }

Vec Window::pointer() {
  const Vector2 at = GetMousePosition();
  return Vec{at.x, at.y} * (size().x / static_cast<float>(std::max(1, GetScreenWidth())));
}

}  // namespace snakepit::client::gui
