#include "client/terminal/draw_chat.hpp"

#include "client/terminal/draw_game.hpp"

namespace snakepit::client::tui {
namespace {

std::vector<std::string> chat_rows(const ChatLine& line, int columns) {
  return wrapped(line.name + ": " + line.text, columns);
}

}  // namespace

void draw_chat(Canvas& canvas, const Scene& scene, Rect space, Duration max_age) {
  int bottom = space.bottom();
  for (const ChatLine& line : scene.chat) {
    if (line.age >= max_age || bottom <= space.y) return;
    const std::vector<std::string> rows = chat_rows(line, space.width - 2);
    const int top = std::max(bottom - static_cast<int>(rows.size()), space.y);
    canvas.fill({space.x, top, space.width, bottom - top}, " ", {});
    for (int y = top; y < bottom; ++y) canvas.write(space.x + 1, y, rows[y - top], {kWhite});
    const Colour colour = line.seat ? snake_colour(scene.view->room.look_of(*line.seat)) : kGold;
    canvas.write(space.x + 1, top, line.name + ":", {colour, kPaper, true}, space.width - 2);
    bottom = top;
  }
}

void draw_chat_entry(Canvas& canvas, const Scene& scene, const Row& draft, Theme theme) {
  constexpr int kMaxLogRows = 10;
  const Rect screen = canvas.area();
  const std::vector<std::string> typed = wrapped("Say: " + draft.cells.back() + "_", screen.width - 4);
  int log_rows = 0;
  for (const ChatLine& line : scene.chat)
    log_rows += static_cast<int>(chat_rows(line, screen.width - 4).size());
  log_rows = std::min({log_rows, kMaxLogRows, screen.height / 3});
  const int height = log_rows + static_cast<int>(typed.size()) + 2;
  const Rect box{0, screen.height - 1 - height, screen.width, height};
  draw_box(canvas, box, kGreen, theme);
  draw_chat(canvas, scene, {1, box.y + 1, box.width - 2, log_rows}, Duration::max());
  int y = box.y + log_rows;
  for (const std::string& row : typed) canvas.write(2, ++y, row, {kGold, kPaper, true});
}

}  // namespace snakepit::client::tui
