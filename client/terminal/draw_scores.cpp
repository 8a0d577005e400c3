#include "client/terminal/draw_scores.hpp"

#include <fmt/format.h>

#include "client/terminal/draw_board.hpp"

namespace snakepit::client::tui {
namespace {

constexpr int kFullHealth = 100;
constexpr int kLowHealth = 25;
constexpr int kRivalHealthColumns = 6;
constexpr int kRowsForDeaths = 4;

void take_row(Rect& space) {
  ++space.y;
  --space.height;
}

void draw_pair(Canvas& canvas, Rect& space, std::string_view label, std::string_view value, Style style) {
  if (space.height <= 0) return;
  canvas.write(space.x, space.y, label, {kFaint}, space.width);
  canvas.write(space.right() - shown_width(value), space.y, value, style);
  take_row(space);
}

void draw_health(Canvas& canvas, Rect bar, int health, Theme theme) {
  const int full = (std::min(health, kFullHealth) * bar.width + kFullHealth - 1) / kFullHealth;
  canvas.fill(bar, theme.pick("·", "."), {kFaint});
  canvas.fill({bar.x, bar.y, full, 1}, theme.pick("■", "="), {health <= kLowHealth ? kRed : kGreen});
}

void draw_card(Canvas& canvas, const ScoreCard& card, Colour colour, Rect& space, Theme theme) {
  if (!card.name.empty()) {
    canvas.write(space.x, space.y, card.name, {colour, kPaper, true}, space.width);
    take_row(space);
  }
  draw_pair(canvas, space, "Score", std::to_string(card.score), {kGold, kPaper, true});
  draw_pair(canvas, space, "Length", card.length ? std::to_string(*card.length) : "-", {});
  if (card.distance) draw_pair(canvas, space, "Distance", std::to_string(*card.distance), {});
  if (card.health) {
    draw_health(canvas, {space.x + 7, space.y, space.width - 11, 1}, *card.health, theme);
    draw_pair(canvas, space, "Health", std::to_string(*card.health), {});
  }
  take_row(space);
}

std::string_view tag_of(const ScoreLine& line, const SnakeView& snake, Theme theme) {
  if (!line.status.empty()) return line.status;
  if (snake.warded) return theme.pick("♫", "F");
  return snake.state == SnakeState::Dead ? theme.pick("†", "+") : "";
}

void draw_standing(Canvas& canvas, const Scene& scene, const ScoreLine& line, Rect row, Theme theme) {
  const SnakeView& snake = scene.view->snakes[line.seat];
  const SnakeLook look = snake_look(scene, line.seat);
  const Look swatch = body_look(look, 1, theme);
  const Style style{!on_board(snake.state) ? kFaint : look.own ? kWhite : kInk, kPaper, look.own};
  const std::string points = std::to_string(line.points);
  int end = row.right() - shown_width(points);
  canvas.write(end, row.y, points, style);
  if (scene.view->traits.health && row.width >= 24) {
    end = std::min(end, row.right() - 3) - kRivalHealthColumns - 1;
    if (on_board(snake.state)) draw_health(canvas, {end, row.y, kRivalHealthColumns, 1}, snake.health, theme);
  }
  const std::string_view tag = tag_of(line, snake, theme);
  const int start = canvas.write(row.x, row.y, swatch.text, swatch.style) + 1;
  const int after =
      canvas.write(start, row.y, line.name, style, end - start - shown_width(tag) - (tag.empty() ? 1 : 2));
  canvas.write(after + 1, row.y, tag, {snake.warded ? kCharmColour : kFaint});
}

void draw_standings(Canvas& canvas, const Scene& scene, Rect& space, int spare_rows, Theme theme) {
  draw_pair(canvas, space, fmt::format("Players {}", scene.standings.size()), scene.points_label, {kFaint});
  const auto room = static_cast<std::size_t>(std::max(space.height - spare_rows, std::min(space.height, 3)));
  if (space.height <= 0) return;
  for (const ScoreLine& line : scene.top_standings(room)) {
    draw_standing(canvas, scene, line, space, theme);
    take_row(space);
  }
  take_row(space);
}

void draw_deaths(Canvas& canvas, const Scene& scene, Rect space) {
  for (const KillFeedEntry& entry : scene.deaths) {
    const std::vector<std::string> lines = wrapped(entry.text, space.width - 1);
    if (std::ssize(lines) > space.height) return;
    const Colour colour = snake_colour({entry.death.seat, entry.death.seat == scene.own});
    int indent = 0;
    for (const std::string& line : lines) {
      canvas.write(space.x + indent, space.y, line, {entry.age < kKillFeedTime / 2 ? colour : kFaint},
                   space.width - indent);
      indent = 1;
      take_row(space);
    }
  }
}

}  // namespace

void draw_players(Canvas& canvas, const Scene& scene, Rect space, Theme theme) {
  draw_standings(canvas, scene, space, 0, theme);
}

void draw_scores(Canvas& canvas, const Scene& scene, Rect sidebar, Theme theme) {
  const int margin = sidebar.width > 24 ? 2 : 1;
  Rect space{sidebar.x + margin, sidebar.y + 1, sidebar.width - 2 * margin + 1, sidebar.height - 1};
  if (scene.focus && scene.card && space.height >= 10)
    draw_card(canvas, *scene.card, snake_colour(snake_look(scene, *scene.focus)), space, theme);
  draw_standings(canvas, scene, space, kRowsForDeaths, theme);
  draw_deaths(canvas, scene, space);
}

}  // namespace snakepit::client::tui
