#include "client/terminal/draw_scores.hpp"

#include <fmt/format.h>

#include "client/terminal/draw_board.hpp"
#include "client/ui/scene_text.hpp"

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
  const SnakeStyle look = snake_style(scene, line.seat);
  const Look swatch = body_look(look, 1, theme);
  const Style style{!on_board(snake.state) ? kFaint
                    : look.swatch.own      ? kWhite
                                           : kInk,
                    kPaper, look.swatch.own};
  const std::string points = std::to_string(line.points);
  int end = row.right() - shown_width(points);
  canvas.write(end, row.y, points, style);
  if (scene.view->traits.health && row.width >= 24) {
    end = std::min(end, row.right() - 3) - kRivalHealthColumns - 1;
    if (on_board(snake.state)) draw_health(canvas, {end, row.y, kRivalHealthColumns, 1}, snake.health, theme);
  }
  const std::string_view tag = tag_of(line, snake, theme);
  const int start = canvas.write(row.x, row.y, swatch.text, swatch.style) + 1;
  const int columns = end - start - shown_width(tag) - (tag.empty() ? 1 : 2);
  const int after = canvas.write(start, row.y, shortened(line.name, columns, scene.names()), style, columns);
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
    const Colour colour = snake_colour(scene.view->room.look_of(entry.death.seat));
    int indent = 0;
    for (const std::string& line : lines) {
      canvas.write(space.x + indent, space.y, line, {entry.age < kKillFeedTime / 2 ? colour : kFaint},
                   space.width - indent);
      indent = 1;
      take_row(space);
    }
  }
}

void draw_teams(Canvas& canvas, const Scene& scene, Rect& space) {
  for (const TeamScore& score : scene.teams) {
    if (space.height <= 0) return;
    const Style style{snake_colour(team_look(score.team)), kPaper, true};
    const bool own = scene.own && scene.view->snakes[*scene.own].team == score.team;
    canvas.write(space.x, space.y, fmt::format("{}{}", team_name(score.team), own ? " (you)" : ""), style,
                 space.width);
    draw_pair(canvas, space, "", std::to_string(score.points), style);
  }
}

void draw_bot_output(Canvas& canvas, const Scene& scene, Rect space) {
  std::vector<Look> lines;
  std::optional<SeatId> seat;
  for (const BotLine& line : *scene.bot_output) {
    if (std::exchange(seat, line.seat) != line.seat)
      lines.push_back({player_name(*scene.view, line.seat) + " printed:",
                       {snake_colour(scene.view->room.look_of(line.seat)), kPaper, true}});
    for (std::string& part : wrapped(line.text, space.width)) lines.push_back({std::move(part), {}});
  }
  if (lines.empty()) lines.push_back({"Nothing printed on this tick", {kFaint}});
  for (std::size_t i = 0; i < lines.size() && space.height > 0; ++i, take_row(space)) {
    const bool cut = space.height == 1 && i + 1 < lines.size();
    canvas.write(space.x, space.y, cut ? fmt::format("({} more lines)", lines.size() - i) : lines[i].text,
                 cut ? Style{kFaint} : lines[i].style, space.width);
  }
}

}  // namespace

void draw_scores(Canvas& canvas, const Scene& scene, Rect sidebar, Theme theme) {
  const int margin = sidebar.width > 24 ? 2 : 1;
  Rect space{sidebar.x + margin, sidebar.y + 1, sidebar.width - 2 * margin + 1, sidebar.height - 1};
  if (scene.bot_output) {
    draw_standings(canvas, scene, space, 2 * space.height / 3, theme);
    const auto deaths = std::count_if(scene.deaths.begin(), scene.deaths.end(),
                                      [](const KillFeedEntry& entry) { return entry.age < kFatalMarkTime; });
    const int rows = std::min(static_cast<int>(deaths), kRowsForDeaths);
    draw_deaths(canvas, scene, {space.x, space.y, space.width, rows});
    return draw_bot_output(canvas, scene, {space.x, space.y + rows, space.width, space.height - rows});
  }
  if (scene.focus && scene.card && space.height >= 10)
    draw_card(canvas, *scene.card, snake_colour(scene.view->room.look_of(*scene.focus)), space, theme);
  draw_teams(canvas, scene, space);
  draw_standings(canvas, scene, space, kRowsForDeaths, theme);
  draw_deaths(canvas, scene, space);
}

}  // namespace snakepit::client::tui
