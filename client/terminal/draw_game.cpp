#include "client/terminal/draw_game.hpp"

#include <fmt/format.h>

#include "client/terminal/draw_chat.hpp"
#include "client/terminal/draw_lobby.hpp"
#include "client/terminal/draw_scores.hpp"

namespace snakepit::client::tui {
namespace {

constexpr int kNarrowSidebar = 18;
constexpr int kWideSidebar = 32;
constexpr int kOutputSidebar = 72;
constexpr int kTallSidebar = 16;
constexpr int kWidestBanner = 48;

struct GameLayout {
  Rect frame;
  Rect sidebar;  // It has no width where there is no room for it.
};

// Between the header and the hints. The sidebar is dropped if that lets the whole board fit.
GameLayout lay_out(const Scene& scene, Rect screen) {
  const Board& board = scene.view->board;
  const Rect space = screen.inset(0, 1);
  const int whole = 2 * board.width + 2;
  const bool scrolls_anyway =
      (whole > space.width || board.height + 2 > space.height) && space.width >= 3 * kNarrowSidebar;
  const int sidebar = space.width - whole >= kNarrowSidebar
                          ? std::min(space.width - whole, scene.bot_output ? kOutputSidebar : kWideSidebar)
                      : scrolls_anyway || scene.bot_output ? kNarrowSidebar
                                                           : 0;
  const int width = std::min(whole, std::max(space.width - sidebar, 4) / 2 * 2);
  const int height = std::min(board.height + 2, space.height);
  const int tallest = std::max(
      height, std::min(scene.bot_output ? space.height : kTallSidebar + static_cast<int>(scene.teams.size()),
                       space.height));
  const Rect frame{(space.width - width - sidebar) / 2, space.y + (space.height - tallest) / 2, width,
                   height};
  return {frame, {frame.right(), frame.y, sidebar, tallest}};
}

Colour colour_of(const Banner& banner) {
  if (banner.won) return kGreen;
  switch (banner.kind) {
    case Banner::Kind::Reconnecting:
    case Banner::Kind::Stalled:
    case Banner::Kind::GameOver: return kRed;
    case Banner::Kind::CharmWarning:
    case Banner::Kind::Charmed: return kCharmColour;
    case Banner::Kind::Resuming:
    case Banner::Kind::Countdown: return kGreen;
    default: return kGold;
  }
}

void draw_header(Canvas& canvas, const Scene& scene, bool with_score, Theme theme) {
  std::vector<std::string> facts = scene.facts;
  if (!scene.code.empty()) facts.insert(facts.begin(), "Room code " + scene.code);
  if (with_score && scene.card) {
    facts.push_back(fmt::format("Score {}", scene.card->score));
    for (const TeamScore& score : scene.teams)
      facts.push_back(fmt::format("{} {}", team_name(score.team), score.points));
    if (scene.card->health) facts.push_back(fmt::format("Health {}", *scene.card->health));
  }
  const std::string_view separator = theme.pick(" · ", " | ");
  std::string right;
  for (const std::string& fact : facts) right.append(right.empty() ? "" : separator).append(fact);
  std::string ping = scene.ping ? fmt::format("ping {} ms", scene.ping->count()) : "";
  if (scene.ping && !right.empty()) right.append(separator);
  if (scene.ping && !scene.lag.empty()) {
    ping = fmt::format("{}, {}", scene.lag, ping);
    if (shown_width(right + ping) >= canvas.area().width) ping = scene.lag;
  }
  right += ping;
  const int start = std::max(canvas.area().width - 1 - shown_width(right), 0);
  canvas.write(1, 0, scene.title, {kGreen, kPaper, true}, start - 3);
  canvas.write(start, 0, right, {});
  if (!scene.lag.empty())
    canvas.write(start + shown_width(right) - shown_width(ping), 0, ping, {kGold, kPaper, true});
}

void draw_alert(Canvas& canvas, const Banner& alert, Rect frame, std::optional<Rect> spot, Theme theme,
                bool flash) {
  const bool warning = alert.kind == Banner::Kind::CharmWarning;
  const std::string_view sign = warning ? theme.pick("♪♫♪", "!!!") : "";
  const std::string text = fmt::format("{0} {1} {0}", sign, alert.headline);
  const Style style{warning && flash ? kWhite : colour_of(alert), kPaper, true, true};
  const int width = std::min(std::max(shown_width(text), warning ? frame.width : 0), canvas.area().width);
  const auto strip = [&](int y) {
    const Rect rect{std::clamp(frame.x + (frame.width - width) / 2, 0, canvas.area().width - width), y, width,
                    1};
    canvas.fill(rect, " ", style);
    canvas.write_centred(rect, y, text, style);
  };
  // The alert must not cover a death marked on the frame.
  const auto free = [&](int y) { return !spot || spot->y != y; };
  const int above = frame.y > 1 ? frame.y - 1 : frame.y;
  if (free(above)) strip(above);
  if ((warning || !free(above)) && free(frame.bottom() - 1)) strip(frame.bottom() - 1);
}

// Over the middle of the board, or else above or below `spot`.
Rect banner_box(int width, int height, Rect frame, std::optional<Rect> spot, Rect screen) {
  Rect box{std::max(std::min(frame.x + (frame.width - width) / 2, frame.right() - width), 0),
           frame.y + (frame.height - height) / 2, width, height};
  if (spot && box.inset(-4, -1).contains(spot->x, spot->y)) {
    const bool more_above = spot->y > screen.height / 2;
    box.y = more_above ? spot->y - 1 - height : spot->y + 2;
  }
  box.y = std::max(std::min(box.y, screen.height - 1 - height), 0);
  return box;
}

void draw_banner(Canvas& canvas, const Banner& banner, Rect frame, std::optional<Rect> spot, Theme theme) {
  const Colour colour = colour_of(banner);
  std::vector<Look> lines;
  const auto add = [&](std::string_view text, Style style) {
    for (std::string& line : wrapped(text, std::min(kWidestBanner, canvas.area().width - 4))) {
      lines.push_back({std::move(line), style});
    }
  };
  add(banner.headline, {colour, kPaper, true});
  for (const std::string& line : banner.lines) add(line, {});
  add(banner.prompt, {kWhite, kPaper, true});
  int width = 0;
  for (const Look& line : lines) width = std::max(width, shown_width(line.text));
  const Rect box = banner_box(std::min((width + 7) / 2 * 2, canvas.area().width),
                              static_cast<int>(lines.size()) + 2, frame, spot, canvas.area());
  draw_box(canvas, box, colour, theme);
  int y = box.y;
  for (const Look& line : lines) canvas.write_centred(box.inset(1, 0), ++y, line.text, line.style);
}

}  // namespace

void draw_game(Canvas& canvas, const Scene& scene, Camera& camera, Theme theme, bool flash) {
  if (scene.in_lobby()) {
    draw_header(canvas, scene, false, theme);
    return draw_lobby(canvas, scene, canvas.area().inset(0, 1), theme);
  }
  const GameLayout layout = lay_out(scene, canvas.area());
  const Viewport viewport = camera.aim(scene, layout.frame);
  const bool has_board = scene.view->board.area() > 0;
  if (has_board) {
    draw_header(canvas, scene, layout.sidebar.width == 0, theme);
    draw_board(canvas, scene, viewport, theme, flash);
    if (layout.sidebar.width > 0) draw_scores(canvas, scene, layout.sidebar, theme);
  }
  if (has_board) draw_fatal_cells(canvas, scene, viewport);
  const std::optional<Rect> spot = scene.spot ? std::optional(viewport.place_of(*scene.spot)) : std::nullopt;
  if (scene.alert) draw_alert(canvas, *scene.alert, layout.frame, spot, theme, flash);
  if (scene.banner) draw_banner(canvas, *scene.banner, viewport.frame, spot, theme);
  const int below = std::max(layout.frame.bottom(), layout.sidebar.bottom());
  draw_chat(canvas, scene, {0, below, canvas.area().width, canvas.area().height - below}, kChatTime);
}

void draw_box(Canvas& canvas, Rect box, Colour colour, Theme theme) {
  canvas.fill(box, " ", {});
  draw_frame(canvas, box, {Edge::Box, Edge::Box, Edge::Box, Edge::Box}, theme, colour);
}

}  // namespace snakepit::client::tui
