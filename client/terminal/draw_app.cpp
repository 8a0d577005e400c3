#include "client/terminal/draw_app.hpp"

#include "client/terminal/draw_chat.hpp"
#include "client/terminal/draw_game.hpp"
#include "client/terminal/draw_invite.hpp"
#include "client/terminal/draw_menu.hpp"

namespace snakepit::client::tui {
namespace {

constexpr int kFewestColumns = 20;
constexpr int kFewestRows = 8;
constexpr int kTextColumns = 60;
constexpr Duration kFlashTime = Millis(250);

void draw_hints(Canvas& canvas, const std::vector<KeyHint>& hints) {
  const Rect screen = canvas.area();
  canvas.fill({0, screen.height - 1, screen.width, 1}, " ", {});
  int x = 1;
  for (const KeyHint& hint : hints) {
    if (x + shown_width(hint.keys) + 1 + shown_width(hint.action) > screen.width) continue;
    x = canvas.write(x, screen.height - 1, hint.keys, {kGold, kPaper, true}) + 1;
    x = canvas.write(x, screen.height - 1, hint.action, {kFaint}) + 2;
  }
}

void draw_notice(Canvas& canvas, const std::string& notice) {
  const Rect screen = canvas.area();
  const std::vector<std::string> lines = wrapped(notice, screen.width - 2);
  int y = screen.height - 1 - static_cast<int>(lines.size());
  canvas.fill({0, y, screen.width, static_cast<int>(lines.size())}, " ", {});
  for (const std::string& line : lines)
    canvas.write_centred(screen, y++, " " + line + " ", {kGold, kPaper, true, true});
}

void draw_invite(Canvas& canvas, const Menu& menu, Rect space, Theme theme) {
  const Rect above_link = draw_link(canvas, menu.link, space);
  const Rect text = draw_qr_code(canvas, menu.link, above_link, 24, theme).value_or(above_link).inset(2, 1);
  int y = text.y;
  canvas.write(text.x, y++, menu.title, {kGreen, kPaper, true});
  for (const std::string& line : wrapped(menu.text, text.width)) canvas.write(text.x, ++y, line, {});
  canvas.write(text.x, y + 2, menu.code, {kGold, kPaper, true});
}

void draw_room_menu(Canvas& canvas, const Menu& menu, Theme theme) {
  const Rect screen = canvas.area();
  const int width = std::min(screen.width, 62);
  const int height = std::min(screen.height - 2, std::max(static_cast<int>(menu.rows.size()), 4) + 5);
  const Rect box{(screen.width - width) / 2, (screen.height - height) / 2, width, height};
  draw_box(canvas, box, kGreen, theme);
  canvas.write_centred(box.inset(1, 0), box.y, " " + menu.title + " ", {kGreen, kPaper, true});
  draw_rows(canvas, menu, {box.x + 1, box.y + 2, box.width - 2, box.height - 3}, theme);
}

}  // namespace

bool too_small(const Canvas& canvas) {
  return canvas.area().width < kFewestColumns || canvas.area().height < kFewestRows;
}

void draw_app(Canvas& canvas, const App& app, Camera& camera, Theme theme, Time now) {
  const Rect screen = canvas.area();
  if (too_small(canvas)) {
    int y = 0;
    for (const std::string& line : wrapped("Too small: enlarge, or Ctrl-C quits", screen.width))
      canvas.write(0, y++, line, {});
    return;
  }
  const auto below = [&](int top) { return Rect{0, top, screen.width, screen.height - 1 - top}; };
  const Menu menu = app.menu();
  const std::optional<Scene> scene = app.scene();
  const auto draw_scene = [&] {
    if (scene) draw_game(canvas, *scene, camera, theme, now.time_since_epoch() / kFlashTime % 2 == 0);
  };
  switch (app.screen()) {
    case Screen::Game:
    case Screen::Replay:
      // The chat may cover the hints.
      if (scene) draw_hints(canvas, scene->hints);
      draw_scene();
      return draw_notice(canvas, app.notice());
    case Screen::Chat:
      draw_scene();
      if (scene) draw_chat_entry(canvas, *scene, menu.rows.front(), theme);
      break;
    case Screen::RoomMenu:
    case Screen::GuestEntry:
    case Screen::Member:
    case Screen::HostControls:
    case Screen::Look:
      draw_scene();
      draw_room_menu(canvas, menu, theme);
      break;
    case Screen::Connecting:
    case Screen::NoServer:
    case Screen::Title: draw_rows(canvas, menu, below(draw_logo(canvas, theme)), theme); break;
    case Screen::NameEntry:
    case Screen::AddressEntry:
    case Screen::PasswordEntry:
    case Screen::RoomEntry: {
      const int top = draw_logo(canvas, theme);
      canvas.write_centred(screen, top, menu.title, {kWhite, kPaper, true});
      draw_rows(canvas, menu, below(top + 2), theme);
      break;
    }
    case Screen::Account:
    case Screen::Question:
    case Screen::RoomForm:
    case Screen::Players:
    case Screen::Results:
    case Screen::Leaderboard:
    case Screen::Replays: {
      int top = draw_heading(canvas, menu.title);
      for (const std::string& line : wrapped(menu.text, std::min(screen.width, kTextColumns)))
        canvas.write_centred(screen, top++, line, {});
      top = draw_podium(canvas, menu.podium, top, theme);
      for (const std::string& line : menu.lines)
        canvas.write_centred(screen, top++, line, {kWhite, kPaper, true});
      if (!menu.code.empty()) {
        canvas.write_centred(screen, top + 1, menu.code, {kGold, kPaper, true});
        top += 2;
      }
      draw_rows(canvas, menu,
                below(menu.text.empty() && menu.lines.empty() && menu.podium.empty() ? top : top + 1), theme);
      if (scene && app.screen() == Screen::Results)
        draw_chat(canvas, *scene, {0, screen.height - 2, screen.width, 1}, kChatTime);
      break;
    }
    case Screen::Invite: draw_invite(canvas, menu, below(0), theme); break;
    case Screen::Help:
      draw_help(canvas, app.help_keys(), below(draw_heading(canvas, menu.title)), theme);
      break;
  }
  draw_hints(canvas, menu.hints);
  draw_notice(canvas, app.notice());
}

}  // namespace snakepit::client::tui
