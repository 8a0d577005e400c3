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

class Display {
 public:
  // With each of the App's snapshots.
  void take(const App& app, const View& view, bool follows, Time now);
  void paint(Canvas& canvas, const App& app, Preferences preferences, Time now);

  Tick tick_for_turn(SeatId seat) const { return shown_ != nullptr ? board_.tick_for_turn(seat) : 0; }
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
