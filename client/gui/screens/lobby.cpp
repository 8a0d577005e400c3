#include "client/gui/screens/lobby.hpp"

#include "client/gui/screens/chat.hpp"
#include "client/gui/screens/decorations.hpp"
#include "client/gui/screens/hud.hpp"
#include "client/gui/screens/invite.hpp"

namespace snakepit::client::gui {
namespace {

constexpr float kInviteWidth = 330;
constexpr int kMaxLobbyRows = 16;

void paint_ready_mark(const Painter& painter, Vec at, bool ready) {
  Canvas& canvas = painter.canvas();
  if (!ready) return canvas.ring(painter.pixel(at), 7 * painter.scale(), 1.5F * painter.scale(), kDimInk);
  canvas.disc(painter.pixel(at), 8 * painter.scale(), kMint);
  for (const Vec end : {Vec{-4, 0}, Vec{4, -3}})
    canvas.line(painter.pixel(at + Vec{-1, 3}), painter.pixel(at + end), 2 * painter.scale(), kBackground);
}

void paint_member(const Painter& painter, Rect area, const Scene& scene, const MemberView& member) {
  const bool own = scene.swatch(member.seat).own;
  const bool house = member.kind == PlayerKind::House;
  const bool wide = area.width > 260;
  const float middle = area.centre().y;
  const Colour team = style_of(team_look(member.team)).colour;
  painter.box(area, 7, member.team != 0 ? blend(team, kPanel, 0.82F) : blend(kRaised, kPanel, 0.5F));
  if (own) painter.outline(area, 7, kInk);
  if (!house) paint_ready_mark(painter, {area.x + 14, middle}, member.ready);
  paint_swatch(painter, {area.x + (wide ? 76.F : 55.F), middle}, style_of(member.look), false, wide ? 18 : 14,
               wide ? 2.7F : 2.1F);
  float right = area.right() - 6;
  const auto tag = [&](std::string_view word, Colour colour) {
    right -= painter.text(word, {right, middle}, {wide ? 14.F : 12.F, colour, Weight::Bold, Align::Right}) +
             (wide ? 10.F : 5.F);
  };
  if (member.team != 0) tag(team_name(member.team).substr(0, wide ? 16 : 1), blend(team, kWhite, 0.4F));
  if (member.host) tag("host", kGold);
  if (house || member.away) tag(house ? "bot" : "away", kDimInk);
  if (wide && member.ready && !house) tag("ready", kMint);
  const float left = area.x + (wide ? 96.F : 67.F);
  painter.name(member.name, scene.names(), {left, middle},
               {wide ? 17.F : 14.F, house || member.away ? kDimInk : kInk,
                own ? Weight::Bold : Weight::Regular, Align::Left, right - left});
}

void paint_members(const Painter& painter, Rect area, const Scene& scene) {
  const int count = static_cast<int>(scene.lobby.size());
  if (count == 0) return;
  const int columns = count <= 8    ? 1
                      : count <= 24 ? 2
                                    : (count + kMaxLobbyRows - 1) / kMaxLobbyRows + (count <= 32 ? 1 : 0);
  const int rows = (count + columns - 1) / columns;
  const Vec pitch{(area.width + 6) / static_cast<float>(columns),
                  std::min(area.height / static_cast<float>(rows), 44.F)};
  for (int i = 0; i < count; ++i) {
    const Vec at = vec(Cell{i / rows, i % rows});
    paint_member(painter, {area.x + at.x * pitch.x, area.y + at.y * pitch.y, pitch.x - 6, pitch.y - 3}, scene,
                 scene.lobby[i]);
  }
}

}  // namespace

void paint_lobby(const Painter& painter, const Scene& scene) {
  paint_top_bar(painter, scene);
  const Banner& banner = *scene.banner;
  const Rect space = board_space(painter);
  const Rect side{painter.bounds().right() - space.x - kInviteWidth, space.y, kInviteWidth, space.height};
  const Rect main{space.x, space.y, side.x - 12 - space.x, space.height};
  painter.panel(main);
  painter.panel(side);

  Vec pen{main.x + 18, main.y + 30};
  painter.text(banner.headline, pen, {26, kInk, Weight::Bold});
  if (!banner.prompt.empty())
    painter.toast(banner.prompt, {main.right() - 150, pen.y}, 16, kBackground, kMint);
  pen.y += 8;
  for (const std::string& line : banner.lines) {
    pen.y += 21;
    painter.text(line, pen, {15, kDimInk, Weight::Regular, Align::Left, main.width - 36});
  }
  paint_members(painter, {main.x + 12, pen.y + 18, main.width - 24, main.bottom() - pen.y - 26}, scene);

  float invite = scene.link.empty() ? 0 : kInviteSize.y + 34;
  if (!scene.link.empty())
    paint_invite(painter, scene.link, {side.centre().x, side.y + 18 + kInviteSize.y / 2}, side.width);
  if (!scene.code.empty()) {
    const float middle = side.y + invite + (scene.link.empty() ? 30.F : 6.F);
    painter.text("Room code", {side.x + 22, middle}, {15, kDimInk, Weight::Bold});
    painter.text(scene.code, {side.right() - 22, middle}, {28, kInk, Weight::Bold, Align::Right});
    invite = middle + 14 - side.y;
  }
  paint_chat(painter, {side.x + 10, side.y + invite + 10, side.width - 20, side.height - invite - 20}, scene,
             Duration::max());
}

}  // namespace snakepit::client::gui
