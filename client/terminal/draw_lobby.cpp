#include "client/terminal/draw_lobby.hpp"

#include <fmt/format.h>

#include "client/terminal/draw_chat.hpp"
#include "client/terminal/draw_invite.hpp"

namespace snakepit::client::tui {
namespace {

constexpr int kNarrowEntry = 19;
constexpr int kWideEntry = 42;
constexpr int kMinTextColumns = 32;
constexpr int kWidestLobby = 128;

// A wide entry spells out what a narrow one shows by a sign.
void draw_member(Canvas& canvas, const Scene& scene, const MemberView& member, Rect row, Theme theme) {
  const bool wide = row.width >= kWideEntry - 8;
  const bool house = member.kind == PlayerKind::House;
  const bool own = member.seat == scene.own;
  std::string tags;
  const auto tag = [&](std::string_view word, std::string_view sign) {
    tags.append(" ").append(wide ? word : sign);
  };
  if (member.team != 0) tag(team_name(member.team), team_name(member.team).substr(0, 1));
  if (member.host) tag("host", theme.pick("★", "*"));
  if (wide && (house || member.away || member.ready)) tag(house ? "bot" : member.away ? "away" : "ready", "");
  if (!house)
    canvas.write(row.x, row.y, member.ready ? theme.pick("✓", "+") : theme.pick("·", "."),
                 {member.ready ? kGreen : kFaint, kPaper, true});
  const int start =
      draw_swatch(canvas, row.x + 2, row.y, {member.seat, member.look, member.team, own}, theme) + 1;
  const int columns = row.right() - start - shown_width(tags) - 1;
  const int end = canvas.write(start, row.y, shortened(member.name, columns, scene.names()),
                               {own                    ? kWhite
                                : house || member.away ? kFaint
                                                       : kInk,
                                kPaper, own},
                               columns);
  canvas.write(end, row.y, tags, {member.host ? kGold : kFaint});
}

int capacity(Rect space) { return std::max(space.width / kNarrowEntry, 1) * std::max(space.height, 0); }

void draw_members(Canvas& canvas, const Scene& scene, Rect space, Theme theme) {
  const int count = static_cast<int>(scene.lobby.size());
  if (capacity(space) < count && space.height > 1) --space.height;
  const int fitting = capacity(space);
  if (fitting == 0 || count == 0) return;
  const int pages = (count + fitting - 1) / fitting;
  const int page = (scene.lobby_page % pages + pages) % pages;
  const int columns = (std::min(count, fitting) + space.height - 1) / space.height;
  const int rows = (std::min(count, fitting) + columns - 1) / columns;
  const int width = std::min(space.width / columns, kWideEntry);
  for (int i = 0; i < std::min(fitting, count - page * fitting); ++i)
    draw_member(canvas, scene, scene.lobby[page * fitting + i],
                {space.x + i / rows * width, space.y + i % rows, width, 1}, theme);
  if (pages > 1)
    canvas.write(space.x, space.bottom(), fmt::format("Page {} of {}: Left/Right", page + 1, pages), {kGold},
                 space.width);
}

// The banner's words. To save rows, the `compact` form leaves out what the hints say too.
std::vector<Look> lobby_text(const Banner& banner, int columns, bool compact, Theme theme) {
  std::vector<Look> lines;
  const auto add = [&](const std::string& text, Style style) {
    for (std::string& line : wrapped(text, columns)) lines.push_back({std::move(line), style});
  };
  if (compact && !banner.lines.empty()) {
    add(fmt::format("{}: {}   {} ready  {} host", banner.headline, banner.lines.front(), theme.pick("✓", "+"),
                    theme.pick("★", "*")),
        {kGold, kPaper, true});
    if (banner.lines.size() > 1) lines.push_back({banner.lines[1], {}});
    return lines;
  }
  add(banner.headline, {kGold, kPaper, true});
  for (const std::string& line : banner.lines) add(line, {});
  add(banner.prompt, {kWhite, kPaper, true});
  lines.emplace_back();
  return lines;
}

}  // namespace

void draw_lobby(Canvas& canvas, const Scene& scene, Rect space, Theme theme) {
  space = draw_link(canvas, scene.link, space.inset(std::max(space.width - kWidestLobby, 0) / 2, 0));
  const Rect code = qr_code_size(scene.link, theme);
  const int chat_rows = std::clamp(space.height - std::max(code.height, 18), 0, 8);
  space.height -= chat_rows;
  draw_chat(canvas, scene, {space.x, space.bottom(), space.width, chat_rows}, Duration::max());

  const auto fits = [&](Rect area, bool compact) {
    area.height -= static_cast<int>(lobby_text(*scene.banner, area.width, compact, theme).size());
    return capacity(area) >= std::ssize(scene.lobby);
  };
  Rect area = space.inset(1, 0);
  if (code.width > 0 && code.height <= space.height) {
    const Rect beside{space.x + code.width + 2, space.y, space.width - code.width - 2, space.height};
    if (beside.width >= kMinTextColumns && (fits(beside, false) || fits(beside, true))) {
      draw_qr_code(canvas, scene.link, {space.x, space.y, code.width, code.height}, 0, theme);
      area = beside;
    }
  }
  for (const Look& line : lobby_text(*scene.banner, area.width, !fits(area, false), theme)) {
    canvas.write(area.x, area.y++, line.text, line.style, area.width);
    --area.height;
  }
  draw_members(canvas, scene, area, theme);
}

}  // namespace snakepit::client::tui
