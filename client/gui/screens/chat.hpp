// Chat messages, and the line that you type one in.
#pragma once

#include "client/gui/screens/painter.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::gui {

// The newest messages that are younger than `max_age`, upward from the bottom of `area`. Returns the y of
// their top.
float paint_chat(const Painter& painter, Rect area, const Scene& scene, Duration max_age);

// Over the bottom of the window: the latest messages, and under them the draft.
void paint_chat_entry(const Painter& painter, const Scene& scene, const Row& draft);

}  // namespace snakepit::client::gui
