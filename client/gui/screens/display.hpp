// Turns an App into frames.
#pragma once

#include "client/gui/paint/arena.hpp"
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

  const Menus& menus() const { return menus_; }

 private:
  void paint_scene(const Sheet& sheet, const App& app, const Scene& scene, Look look, Time now);

  Arena arena_;
  const View* shown_ = nullptr;  // The one that the arena follows.
  Menus menus_;
  std::optional<Banner::Kind> banner_;
  Time banner_since_;
  std::optional<Vec> banner_spot_;  // As it was then, so that the banner stays put.
};

// The seat that is steered here.
std::optional<SeatId> own_seat(const App& app);

}  // namespace snakepit::client::gui
