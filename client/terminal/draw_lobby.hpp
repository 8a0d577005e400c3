// A room that waits for everyone to be ready: its members, its link and its chat.
#pragma once

#include "client/terminal/looks.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::tui {

// The QR code shows for as long as everyone fits beside it. Members who fit nowhere go on further pages.
void draw_lobby(Canvas& canvas, const Scene& scene, Rect space, Theme theme);

}  // namespace snakepit::client::tui
