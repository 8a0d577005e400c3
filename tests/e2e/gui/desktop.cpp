#include "tests/e2e/gui/desktop.hpp"

#include <gtest/gtest.h>

#include <csignal>

namespace snakepit::client::gui {
namespace {

// Places of the big-endian words in an XWD header.
enum XwdWord { kHeaderBytes = 0, kPixelsWide = 4, kPixelsHigh = 5, kRowBytes = 12, kPaletteEntries = 19 };

}  // namespace

int Picture::header_word(std::size_t index) const {
  int word = 0;
  for (std::size_t i = 0; i < 4; ++i) word = word << 8 | static_cast<std::uint8_t>(xwd_.at(4 * index + i));
  return word;
}

Colour Picture::at(Cell pixel) const {
  const int start = header_word(kHeaderBytes) + 12 * header_word(kPaletteEntries) +
                    pixel.y * header_word(kRowBytes) + 4 * pixel.x;
  const auto byte = [&](int i) { return static_cast<std::uint8_t>(xwd_.at(start + i)); };
  return {byte(2), byte(1), byte(0)};
}

Rect Picture::extent_of(Colour colour) const {
  const std::string wanted{static_cast<char>(colour.blue), static_cast<char>(colour.green),
                           static_cast<char>(colour.red)};
  const int first = header_word(kHeaderBytes) + 12 * header_word(kPaletteEntries);
  const int row_bytes = header_word(kRowBytes);
  Cell low{header_word(kPixelsWide), header_word(kPixelsHigh)};
  Cell high{-1, -1};
  for (int y = 0; y < header_word(kPixelsHigh); ++y) {
    const std::string_view row = std::string_view(xwd_).substr(first + y * row_bytes, row_bytes);
    const std::size_t left = row.find(wanted);
    if (left == std::string_view::npos) continue;
    low = {std::min(low.x, static_cast<int>(left / 4)), std::min(low.y, y)};
    high = {std::max(high.x, static_cast<int>(row.rfind(wanted) / 4)), y};
  }
  const Vec size = vec(high) - vec(low) + Vec{1, 1};
  return high.y < 0 ? Rect{} : Rect{vec(low).x, vec(low).y, size.x, size.y};
}

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1120x680x24", "-fbdir", home_ / "", "-nolisten",
               "tcp", "-noreset"}) {
  eventually([&] { return server_.output().ends_with('\n') || !server_.running(); });
  const std::string number = server_.output();
  if (number.empty()) throw std::runtime_error("Xvfb did not start: " + server_.errors());
  display_ = "DISPLAY=:" + number.substr(0, number.size() - 1);
}

// A gentle end, so that it removes its socket.
Desktop::~Desktop() {
  server_.signal(SIGTERM);
  server_.wait();
}

Process Desktop::open(const Arguments& arguments) const {
  Arguments command{built("snakepit-gui")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  // Mesa and SDL keep memory to the end, which is not this program's leak.
  return Process(command, {display_, "SDL_VIDEODRIVER=x11", "XDG_CONFIG_HOME=" + home_ / "",
                           "XDG_DATA_HOME=" + home_ / "", "XDG_RUNTIME_DIR=" + home_ / "",
                           "USER=", "ASAN_OPTIONS=detect_leaks=0"});
}

void Desktop::xdotool(const Arguments& arguments) const {
  Arguments command{"xdotool"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Process tool(command, {display_});
  EXPECT_EQ(tool.wait(), 0) << tool.errors();
}

}  // namespace snakepit::client::gui
