// Chat messages, and the line that you type one in.
#pragma once

#include "client/terminal/looks.hpp"
#include "client/ui/scene.hpp"

namespace snakepit::client::tui {

// The newest messages that are younger than `max_age`, upward from the bottom of `space`. It clears only the
// rows that it uses.
void draw_chat(Canvas& canvas, const Scene& scene, Rect space, Duration max_age);

// Over the bottom of the screen: the latest messages, and under them the draft.
void draw_chat_entry(Canvas& canvas, const Scene& scene, const Row& draft, Theme theme);

}  // namespace snakepit::client::tui
