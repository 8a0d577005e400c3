// Turns an App into frames.
#pragma once

#include "client/gui/paint/board_painter.hpp"
#include "client/gui/screens/menus.hpp"
#include "client/ui/app.hpp"

namespace snakepit::client::gui {

// The window's own settings, which the profile remembers.
struct Preferences {
  Look look = Look::Smooth;
  bool muted = false;

  friend bool operator==(Preferences, Preferences) = default;
};

// The tick that a turn pressed now is meant for, or 0 for as soon as possible.
struct TurnTicks {
  Tick first = 0;
  Tick second = 0;  // For App::press_second(), which steers the first player's snake if there is only one.
};

class Display {
 public:
  // With each of the App's snapshots.
  void on_snapshot(const App& app, const View& view, bool follows, Time now);
  void paint(Canvas& canvas, const App& app, Preferences preferences, Time now);

  // As of the frame last painted.
  TurnTicks turn_ticks(const App& app, Look look) const;
  const Menus& menus() const { return menus_; }

 private:
  void paint_scene(const Painter& painter, const App& app, const Scene& scene, Look look, Time now);

  BoardPainter board_;
  const View* shown_ = nullptr;  // The View that board_ is animating.
  Menus menus_;
  std::optional<Banner::Kind> banner_;
  Time banner_since_;
  std::size_t digit_place_ = 0;
  std::optional<Vec> banner_spot_;  // Fixed when the banner appears, so that it does not move.
};

// The local player's seat.
std::optional<SeatId> own_seat(const App& app);
// The room's link, if it is on screen.
std::string shown_link(const App& app);

}  // namespace snakepit::client::gui
