// The screens that are not a board: menus and the help.
#pragma once

#include "client/terminal/looks.hpp"
#include "client/ui/menu.hpp"

namespace snakepit::client::tui {

// The rows, scrolled to the selected one, and under them its detail.
void draw_rows(Canvas& canvas, const Menu& menu, Rect space, Theme theme);

// These return the first row that they leave free.
int draw_logo(Canvas& canvas, Theme theme);
int draw_heading(Canvas& canvas, std::string_view title);
int draw_podium(Canvas& canvas, const std::vector<PodiumStep>& podium, int top, Theme theme);

void draw_help(Canvas& canvas, const std::vector<KeyHint>& keys, Rect space, Theme theme);

}  // namespace snakepit::client::tui
