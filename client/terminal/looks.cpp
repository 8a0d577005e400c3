#include "client/terminal/looks.hpp"

namespace snakepit::client::tui {
namespace {

struct Skin {
  Colour head;
  Colour body;
  Colour stripe;
};

// Only your own is green, and only your own has a white head.
constexpr Skin kOwnSkin{kWhite, 83, 77};
constexpr std::array<Skin, 8> kOtherSkins{{{81, 32, 26},
                                           {215, 166, 130},
                                           {183, 98, 97},
                                           {227, 178, 136},
                                           {211, 168, 132},
                                           {123, 37, 30},
                                           {210, 160, 124},
                                           {153, 103, 60}}};
constexpr Colour kEyes = 16;

Skin skin_of(SnakeLook snake) { return snake.own ? kOwnSkin : kOtherSkins[snake.seat % kOtherSkins.size()]; }

Look shaped(Theme theme, std::string_view fancy, std::string_view ascii, Style style) {
  return {std::string(theme.pick(fancy, ascii)), style};
}

}  // namespace

Look look_of(Ground ground, Theme theme, Colour floor) {
  switch (ground) {
    case Ground::Open: return {"  ", {kInk, floor}};
    case Ground::Wall: break;
    case Ground::Hazard: return shaped(theme, theme.colours == Colours::Full ? "░░" : "::", "::", {161, 52});
    case Ground::Rock: return shaped(theme, "◢◣", "/\\", {250, floor});
    case Ground::Stump: return shaped(theme, "╥╥", "||", {215, 94, true});
    case Ground::Boulder: return shaped(theme, "▞▞", "%%", {248, 241});
    case Ground::Chasm: return shaped(theme, "≈≈", "~~", {33, 17});
    case Ground::Skin: return shaped(theme, "╬╬", "==", {187, 239});
    case Ground::Warp: return {"@@", {213, floor, true}};
  }
  return shaped(theme, theme.colours == Colours::Full ? "██" : "▒▒", "##",
                {102, theme.unicode ? Colour{102} : Colour{240}});
}

Look look_of(Item item, Theme theme, Colour floor) {
  switch (item) {
    case Item::None: return look_of(Ground::Open, theme, floor);
    case Item::Fruit: return shaped(theme, "◖◗", "()", {kRed, floor, true});
    case Item::Gem: return shaped(theme, "◄►", "<>", {51, floor, true});
    case Item::Poison: return {"><", {154, 54, true}};
    case Item::Flute: return shaped(theme, "♪♫", "-F", {213, floor, true});
    case Item::Rune: return {"{}", {kGold, floor, true}};
  }
  return {"??", {kWhite, floor, true}};
}

Look fatal_look(bool own) { return {"XX", own ? Style{196, kWhite, true, true} : Style{kRed, 52}}; }

Look head_look(SnakeLook snake, Direction heading, Theme theme) {
  constexpr std::array<const char*, 4> kFaces{"''", " :", "..", ": "};
  constexpr std::array<const char*, 4> kArrows{"^^", ">>", "vv", "<<"};
  const auto way = static_cast<std::size_t>(heading);
  const Skin skin = skin_of(snake);
  if (snake.entranced) return {"@@", {kCharmColour, kEyes, true, true}};
  if (theme.colours == Colours::Full) return {kFaces[way], {kEyes, skin.head, true}};
  return {kArrows[way], {snake_colour(snake), kPaper, true, snake.own}};
}

Look body_look(SnakeLook snake, std::size_t segment, Theme theme) {
  const Skin skin = skin_of(snake);
  if (theme.colours == Colours::Full) {
    const Colour paper = segment % 2 == 1 ? skin.body : skin.stripe;
    return {snake.away  ? "zz"
            : snake.own ? std::string(theme.pick("◆◆", "00"))
                        : "  ",
            {snake.own ? Colour{34} : kEyes, paper}};
  }
  if (snake.own) return {"00", {skin.body, kPaper, true, true}};
  // A letter for each seat tells rivals apart without colour. It stops short of the v of a head.
  return {std::string(2, snake.away ? 'z' : static_cast<char>('a' + snake.seat % 21)), {skin.head}};
}

Colour snake_colour(SnakeLook snake) { return snake.own ? kOwnSkin.body : skin_of(snake).head; }

std::string_view edge_text(Edge edge, Direction side, Theme theme) {
  const bool level = side == Direction::Up || side == Direction::Down;
  switch (edge) {
    case Edge::Wall: {
      constexpr std::array<const char*, 4> kHalves{"▄", "█", "▀", "█"};
      return theme.pick(kHalves[static_cast<std::size_t>(side)], "#");
    }
    case Edge::Wraps: return level ? theme.pick("╌", ".") : theme.pick("╎", ":");
    case Edge::GoesOn: return theme.pick("·", "'");
    case Edge::Box: break;
  }
  return level ? theme.pick("─", "-") : theme.pick("│", "|");
}

Style edge_style(Edge edge) { return {edge == Edge::Wraps ? Colour{74} : Colour{102}}; }

void draw_frame(Canvas& canvas, Rect frame, std::array<Edge, 4> edges, Theme theme,
                std::optional<Colour> ink) {
  const auto draw_side = [&](Direction side, Rect rect) {
    const Edge edge = edges[static_cast<std::size_t>(side)];
    const std::string_view text = edge_text(edge, side, theme);
    Style style = ink ? Style{*ink} : edge_style(edge);
    // Many fonts leave a gap between one row's block and the next.
    if (text == "█") style.paper = style.ink;
    canvas.fill(rect, text, style);
  };
  draw_side(Direction::Up, {frame.x, frame.y, frame.width, 1});
  draw_side(Direction::Down, {frame.x, frame.bottom() - 1, frame.width, 1});
  draw_side(Direction::Left, {frame.x, frame.y + 1, 1, frame.height - 2});
  draw_side(Direction::Right, {frame.right() - 1, frame.y + 1, 1, frame.height - 2});
  if (edges[0] != Edge::Box) return;
  const Style style{ink.value_or(kFaint)};
  canvas.write(frame.x, frame.y, theme.pick("╭", "+"), style);
  canvas.write(frame.right() - 1, frame.y, theme.pick("╮", "+"), style);
  canvas.write(frame.x, frame.bottom() - 1, theme.pick("╰", "+"), style);
  canvas.write(frame.right() - 1, frame.bottom() - 1, theme.pick("╯", "+"), style);
}

}  // namespace snakepit::client::tui
