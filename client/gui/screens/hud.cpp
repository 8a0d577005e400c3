#include "client/gui/screens/hud.hpp"

#include <fmt/format.h>

#include "client/gui/paint/labels.hpp"
#include "client/gui/screens/chat.hpp"
#include "client/gui/screens/decorations.hpp"
#include "client/ui/scene_text.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kTopBar = 52;
constexpr float kSideBar = 226;
constexpr float kOutputSideBar = 400;
constexpr float kMargin = 16;
constexpr float kStandingPitch = 28;
constexpr float kFeedHeight = 150;

void paint_score(const Painter& painter, Rect area, const ScoreCard& card) {
  const Vec left{area.x + kMargin, area.y + 22};
  const Vec right{area.right() - kMargin, left.y};
  painter.panel(area);
  painter.text(card.name.empty() ? "Score" : card.name, left, {14, kDimInk, Weight::Bold, Align::Left, 120});
  painter.text(std::to_string(card.score), left + Vec{0, 32}, {38, kGold, Weight::Bold, Align::Left, 130});
  if (!card.length) return;
  painter.text(card.distance ? "Distance" : "Length", right, {14, kDimInk, Weight::Bold, Align::Right});
  painter.text(std::to_string(card.distance.value_or(*card.length)), right + Vec{0, 36},
               {24, kInk, Weight::Bold, Align::Right});
  if (card.health)
    paint_health(painter.canvas(), painter.pixels({left.x, area.bottom() - 12, right.x - left.x, 4}),
                 *card.health);
}

void paint_standing(const Painter& painter, Rect area, const Scene& scene, const ScoreLine& line, Look look) {
  const bool own = scene.swatch(line.seat).own;
  const bool out = !on_board(scene.view->snakes[line.seat].state);
  const float middle = area.centre().y;
  if (own || line.seat == scene.focus) painter.box(area, 8, kRaised);
  SnakeStyle style = style_of(scene.view->room.look_of(line.seat));
  if (out) style.colour = blend(style.colour, kPanel, 0.6F);
  if (look == Look::Classic) {
    painter.box(around({area.x + 24, middle}, {16, 16}), 1, style.colour);
  } else {
    paint_swatch(painter, {area.x + 36, middle}, style, own);
  }
  TextStyle type{15, out ? kDimInk : kInk, own ? Weight::Bold : Weight::Regular, Align::Right};
  float points = painter.text(std::to_string(line.points), {area.right() - 8, middle}, type);
  if (!line.status.empty())
    points += 8 + painter.text(line.status, {area.right() - 16 - points, middle},
                               {13, kMint, Weight::Regular, Align::Right});
  type.align = Align::Left;
  type.max_width = area.width - points - 66;
  painter.name(line.name, scene.names(), {area.x + 51, middle}, type);
}

// Returns the y of its bottom edge.
float paint_standings(const Painter& painter, Rect room, const Scene& scene, Look look) {
  constexpr float kHead = 38;
  const std::vector<ScoreLine>& all = scene.standings;
  const auto count = std::min(
      all.size(), static_cast<std::size_t>(std::max(1.F, (room.height - kHead - 8) / kStandingPitch)));
  const Rect card{room.x, room.y, room.width, kHead + kStandingPitch * static_cast<float>(count) + 8};
  painter.panel(card);
  painter.text(count < all.size() ? fmt::format("{} players", all.size()) : "Players",
               {card.x + kMargin, card.y + 22}, {14, kDimInk, Weight::Bold});
  painter.text(scene.points_label, {card.right() - kMargin, card.y + 22},
               {14, kDimInk, Weight::Regular, Align::Right});
  const std::vector<ScoreLine> shown = scene.top_standings(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Rect line{card.x + 8, card.y + kHead + kStandingPitch * static_cast<float>(i), card.width - 16,
                    kStandingPitch - 2};
    paint_standing(painter, line, scene, shown[i], look);
  }
  return card.bottom();
}

void paint_feed(const Painter& painter, Rect area, const Scene& scene) {
  constexpr float kPitch = 18;
  Vec pen{area.x + 22, area.y + kPitch / 2};
  for (const KillFeedEntry& entry : scene.deaths) {
    const float opacity = Elapsed(kKillFeedTime - entry.age) / Seconds(2);
    const TextStyle type{14, (entry.death.seat == scene.own ? kAlarm : kDimInk).faded(opacity),
                         Weight::Regular, Align::Left, area.width - 26};
    const std::vector<std::string_view> lines = painter.wrap(entry.text, type);
    if (pen.y + kPitch * static_cast<float>(lines.size()) > area.bottom()) break;
    painter.box(around(pen - Vec{12, 0}, {8, 8}), 4,
                style_of(scene.view->room.look_of(entry.death.seat)).colour.faded(opacity));
    for (const std::string_view line : lines) {
      painter.text(line, pen, type);
      pen.y += kPitch;
    }
    pen.y += 5;
  }
}

// Returns the y of its bottom edge.
float paint_teams(const Painter& painter, Rect room, const Scene& scene) {
  const float width = (room.width + 6) / static_cast<float>(scene.teams.size());
  for (const TeamScore& score : scene.teams) {
    const Rect card{room.x + width * static_cast<float>(score.team - 1), room.y, width - 6, 52};
    const Colour colour = style_of(team_look(score.team)).colour;
    painter.box(card, 10, blend(colour, kPanel, 0.75F));
    if (scene.own && scene.view->snakes[*scene.own].team == score.team) painter.outline(card, 10, kWhite);
    painter.text(team_name(score.team), card.centre() - Vec{0, 13},
                 {12, blend(colour, kWhite, 0.5F), Weight::Bold, Align::Centre});
    painter.text(std::to_string(score.points), card.centre() + Vec{0, 9},
                 {score.points < 1000 ? 22.F : 15.F, kInk, Weight::Bold, Align::Centre, card.width});
  }
  return room.y + 52;
}

void paint_bot_output(const Painter& painter, Rect area, const Scene& scene) {
  constexpr float kPitch = 18;
  const TextStyle plain{14, kInk, Weight::Regular, Align::Left, area.width - 2 * kMargin};
  std::vector<std::pair<std::string, TextStyle>> lines;
  std::optional<SeatId> seat;
  for (const BotLine& line : *scene.bot_output) {
    const Colour colour = blend(style_of(scene.view->room.look_of(line.seat)).colour, kWhite, 0.3F);
    if (std::exchange(seat, line.seat) != line.seat)
      lines.emplace_back(player_name(*scene.view, line.seat) + " printed:",
                         TextStyle{14, colour, Weight::Bold, Align::Left, plain.max_width});
    for (const std::string_view part : painter.wrap(line.text, plain)) lines.emplace_back(part, plain);
  }
  if (lines.empty()) lines.emplace_back("Nothing printed on this tick", TextStyle{14, kDimInk});
  const auto fitting = static_cast<std::size_t>(std::max(1.F, (area.height - kMargin) / kPitch));
  if (lines.size() > fitting) {
    lines[fitting - 1] = {fmt::format("({} more lines)", lines.size() - fitting + 1), {14, kDimInk}};
    lines.resize(fitting);
  }
  painter.panel(area);
  Vec pen{area.x + kMargin, area.y};
  for (const auto& [text, type] : lines) {
    pen.y += kPitch;
    painter.text(text, pen, type);
  }
}

}  // namespace

Rect board_space(const Painter& painter, bool bot_output) {
  const Rect bounds = painter.bounds();
  return {kMargin, kTopBar, bounds.width - (bot_output ? kOutputSideBar : kSideBar) - 3 * kMargin,
          bounds.height - kTopBar - kHintsHeight - 10};
}

void paint_top_bar(const Painter& painter, const Scene& scene) {
  Vec pen{kMargin + 6, kTopBar / 2 + 2};
  pen.x += painter.text(scene.title, pen, {20, kInk, Weight::Bold, Align::Left, 480}) + 16;
  for (const std::string& fact : scene.facts) {
    constexpr TextStyle kFact{14, kMint, Weight::Bold};
    const float width = painter.width_of(fact, kFact) + 22;
    painter.box({pen.x, pen.y - 13, width, 26}, 13, kPanel);
    painter.text(fact, pen + Vec{11, 0}, kFact);
    pen.x += width + 8;
  }
  if (!scene.ping) return;
  const std::string ping = fmt::format("ping {} ms", scene.ping->count());
  const Vec end{painter.bounds().right() - kMargin - 6, pen.y};
  if (scene.lag.empty()) return void(painter.text(ping, end, {14, kDimInk, Weight::Regular, Align::Right}));
  constexpr TextStyle kWarning{14, kBackground, Weight::Bold, Align::Right};
  const std::string warning = fmt::format("{}, {}", scene.lag, ping);
  const float width = painter.width_of(warning, kWarning) + 22;
  painter.box({end.x + 6 - width, end.y - 13, width, 26}, 13, kGold);
  painter.text(warning, end - Vec{5, 0}, kWarning);
}

void paint_hud(const Painter& painter, const Scene& scene, Look look) {
  paint_top_bar(painter, scene);
  const Rect space = board_space(painter, scene.bot_output.has_value());
  Rect side{space.right() + kMargin, space.y, painter.bounds().right() - space.right() - 2 * kMargin,
            space.height};
  const auto start_at = [&side](float y) { side = {side.x, y, side.width, side.bottom() - y}; };
  const auto top = [&side](float height) { return Rect{side.x, side.y, side.width, height}; };
  if (scene.bot_output) {
    start_at(paint_standings(painter, top(side.height / 3), scene, look) + 8);
    paint_feed(painter, top(56), scene);
    start_at(side.y + 56);
    return paint_bot_output(painter, side, scene);
  }
  if (scene.card) {
    paint_score(painter, top(90), *scene.card);
    start_at(side.y + 100);
  }
  if (!scene.teams.empty()) start_at(paint_teams(painter, side, scene) + 10);
  start_at(paint_standings(painter, top(side.height - kFeedHeight), scene, look) + 12);
  side.height = paint_chat(painter, side, scene, kChatTime) - side.y;
  paint_feed(painter, side, scene);
}

void paint_replay_bar(const Painter& painter, Rect space, float played) {
  const Rect bar{space.x + 8, space.bottom() + 2, space.width - 16, 5};
  painter.box(bar, 3, kRaised);
  painter.box({bar.x, bar.y, bar.width * played, bar.height}, 3, kMint);
  painter.box(around({bar.x + bar.width * played, bar.centre().y}, {11, 11}), 6, kInk);
}

}  // namespace snakepit::client::gui
