#include "client/terminal/looks.hpp"

#include "client/ui/warp_marks.hpp"

namespace snakepit::client::tui {
namespace {

constexpr Colour kEyes = 16;

// For each of kSnakeColours: the nearest of xterm's that no other takes, and one for the head, far from
// white.
struct Skin {
  Colour body;
  Colour head;
};
constexpr std::array<Skin, kSnakeColours.size()> kSkins{{{36, 43},
                                                         {172, 214},
                                                         {74, 117},
                                                         {175, 218},
                                                         {112, 155},
                                                         {220, 227},
                                                         {26, 33},
                                                         {99, 141},
                                                         {158, 122},
                                                         {160, 203},
                                                         {44, 87},
                                                         {200, 207},
                                                         {28, 34},
                                                         {180, 223},
                                                         {103, 146},
                                                         {183, 177}}};
// For each of kSnakePatterns.
constexpr std::array<std::string_view, kSnakePatterns.size()> kFancyPatterns{"◆◆", "┃┃", "━━", "••",
                                                                             "  ", "»»", "○○", "▚▚"};
constexpr std::array<std::string_view, kSnakePatterns.size()> kAsciiPatterns{"AA", "II", "--", "oo",
                                                                             "  ", "))", "OO", "++"};

// Two characters that no other seat has: the team's initial and one for the seat or, without teams, a letter
// that stops short of the v of a head, and then itself or a digit.
std::string seat_letters(Swatch snake) {
  constexpr std::string_view kSeats = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789$&";
  constexpr int kLetters = 21;
  if (snake.team != 0)
    return {kTeamNames[(snake.team - 1) % kMaxTeams].front(), kSeats[snake.seat % kSeats.size()]};
  const char letter = kSeats[snake.seat % kLetters];
  return {letter, snake.seat < kLetters ? letter : static_cast<char>('0' + snake.seat / kLetters)};
}

// The nearest in xterm's cube of 6 by 6 by 6.
Colour cube_colour(std::uint32_t rgb) {
  const auto level = [&](int shift) { return std::max(static_cast<int>(rgb >> shift & 0xff) - 35, 0) / 40; };
  return static_cast<Colour>(16 + 36 * level(16) + 6 * level(8) + level(0));
}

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
    case Ground::Warp: return look_of(Warp{.exits = std::array<Cell, 4>{}}, theme);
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

Look look_of(const Warp& warp, Theme theme) {
  return {std::string(theme.pick("◎", "@")) + warp_letter(warp), {cube_colour(warp_rgb(warp)), 53, true}};
}

Look exit_look(const Warp& warp, Colour floor) {
  return {{' ', static_cast<char>(std::tolower(warp_letter(warp)))}, {cube_colour(warp_rgb(warp)), floor}};
}

Look fatal_look(bool own) { return {"XX", own ? Style{196, kWhite, true, true} : Style{kRed, 52}}; }

Look head_look(SnakeStyle snake, Direction heading, Theme theme) {
  constexpr std::array<const char*, 4> kFaces{"''", " :", "..", ": "};
  constexpr std::array<const char*, 4> kArrows{"^^", ">>", "vv", "<<"};
  const auto way = static_cast<std::size_t>(heading);
  const Swatch& swatch = snake.swatch;
  const Colour colour = swatch.own ? kWhite : snake_colour(swatch.look);
  if (snake.entranced) return {"@@", {kCharmColour, kEyes, true, true}};
  if (theme.colours == Colours::Full) return {kFaces[way], {kEyes, colour, true}};
  return {kArrows[way], {snake_colour(swatch.look), kPaper, true, swatch.own}};
}

// Only your own has a white head and white bands.
Look body_look(SnakeStyle snake, std::size_t segment, Theme theme) {
  const Swatch& swatch = snake.swatch;
  const Colour colour = kSkins[swatch.look.colour].body;
  if (theme.colours == Colours::Full) {
    const std::string_view pattern =
        theme.pick(kFancyPatterns[swatch.look.pattern], kAsciiPatterns[swatch.look.pattern]);
    return {std::string(snake.away ? "zz" : pattern),
            swatch.own && segment % 3 == 0 ? Style{colour, kWhite} : Style{kEyes, colour}};
  }
  if (swatch.own) return {"00", {snake_colour(swatch.look), kPaper, true, true}};
  return {snake.away ? "zz" : seat_letters(swatch), {snake_colour(swatch.look)}};
}

Colour snake_colour(SnakeLook look) { return kSkins[look.colour].head; }

int draw_swatch(Canvas& canvas, int x, int y, Swatch swatch, Theme theme) {
  const Look look = body_look({swatch}, 1, theme);
  return canvas.write(x, y, look.text, look.style);
}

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
