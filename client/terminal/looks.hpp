// How each thing on a board looks: two columns a cell, and a shape of its own whatever the terminal can do.
#pragma once

#include "client/terminal/canvas.hpp"
#include "client/ui/menu.hpp"
#include "common/view/view.hpp"

namespace snakepit::client::tui {

enum class Colours { None, Eight, Full };

struct Theme {
  Colours colours = Colours::Full;
  bool unicode = true;

  std::string_view pick(std::string_view fancy, std::string_view ascii) const {
    return unicode ? fancy : ascii;
  }
};

constexpr Colour kFaint = 244;
constexpr Colour kWhite = 231;
constexpr Colour kGreen = 83;
constexpr Colour kGold = 220;
constexpr Colour kRed = 203;
constexpr Colour kCharmColour = 207;

struct Look {
  std::string text;
  Style style;
};

// `floor` is the colour of the open ground there.
Look look_of(Ground ground, Theme theme, Colour floor = kPaper);
Look look_of(Item item, Theme theme, Colour floor = kPaper);
Look look_of(const Warp& warp, Theme theme);
Look exit_look(const Warp& warp, Colour floor);
Look fatal_look(bool own);

struct SnakeStyle {
  Swatch swatch;
  bool away = false;
  bool entranced = false;
};
Look head_look(SnakeStyle snake, Direction heading, Theme theme);
Look body_look(SnakeStyle snake, std::size_t segment, Theme theme);
// For text about that snake.
Colour snake_colour(SnakeLook look);
// Two columns of its body. Returns the column after them.
int draw_swatch(Canvas& canvas, int x, int y, Swatch swatch, Theme theme);

// One side of the frame round a board or a box.
enum class Edge { Wall, Wraps, GoesOn, Box };
std::string_view edge_text(Edge edge, Direction side, Theme theme);
Style edge_style(Edge edge);
// Edges by Direction. `ink` replaces their colour.
void draw_frame(Canvas& canvas, Rect frame, std::array<Edge, 4> edges, Theme theme,
                std::optional<Colour> ink = {});

}  // namespace snakepit::client::tui
