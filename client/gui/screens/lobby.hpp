// A room that waits for everyone to be ready: its members, its link and its chat.
#pragma once

#include "client/gui/screens/painter.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::gui {

// A full room fits without paging.
void paint_lobby(const Painter& painter, const Scene& scene);

}  // namespace snakepit::client::gui
