#include <gtest/gtest.h>

#include <csignal>

#include "client/cli/profile.hpp"
#include "client/gui/paint/palette.hpp"
#include "client/net/connection.hpp"
#include "client/net/loop.hpp"
#include "client/session/session.hpp"
#include "tests/e2e/gui/desktop.hpp"

namespace snakepit::client::gui {
namespace {

constexpr Colour kGroundOfClassic{16, 30, 24};
constexpr Colour kGridOfClassic{40, 64, 52};

// The window plays in room "pit", and the test watches that room on the server.
class Gui : public testing::Test {
 protected:
  Process play(Arguments flags) {
    flags.insert(flags.end(), {server_.address(), "--name", "Zoë", "--room", "pit"});
    return desktop_.open(flags);
  }

  bool until(const std::function<bool()>& condition) {
    return eventually([&] {
      loop_.poll();
      return condition();
    });
  }

  // True once the window has its seat and has drawn the game.
  bool watch_the_room() {
    pb::Join request;
    request.set_room("pit");
    request.set_watch(true);
    if (!shows(kGold)) return false;
    watcher_.join(request);
    return until([&] { return view().synced; });
  }

  bool shows(Colour colour) {
    return until([&] { return desktop_.picture().extent_of(colour).width > 0; });
  }

  // All of these reach the program between two frames.
  void press_in_one_frame(const Process& gui, Arguments keys) {
    keys.insert(keys.begin(), "key");
    gui.signal(SIGSTOP);
    desktop_.xdotool(keys);
    gui.signal(SIGCONT);
  }

  const View& view() const { return watcher_.view(); }
  const SnakeView& snake() const { return view().snakes.at(0); }
  Profile profile() const { return Profile(desktop_.home() / "snakepit"); }

  Server server_{{"--house-bots", "0"}};
  Desktop desktop_;
  Loop loop_;
  Session watcher_{{}};
  Connection connection_{loop_, parse_address(server_.address()), watcher_};
};

TEST_F(Gui, KeysTurnTheSnakeOnTheServerInTheOrderPressedEvenAfterACrash) {
  Process gui = play({"--mode", "wrap", "--tick-ms", "60", "--seed", "1"});
  ASSERT_TRUE(watch_the_room());
  ASSERT_TRUE(until([&] { return snake().state == SnakeState::Alive; }));
  std::vector<Direction> headings{snake().heading};
  watcher_.on_message = [&](const pb::ServerMessage&, const Arrival& arrival) {
    if (arrival.new_tick && snake().heading != headings.back()) headings.push_back(snake().heading);
  };

  using enum Direction;
  press_in_one_frame(gui, {"Left", "k", "Right"});
  ASSERT_TRUE(until([&] { return headings.size() >= 4; }));
  EXPECT_EQ(headings, (std::vector{Up, Left, Up, Right}));

  server_.kill();
  ASSERT_TRUE(until([&] { return watcher_.link() == Link::Reconnecting; }));
  server_.restart();
  ASSERT_TRUE(until([&] { return watcher_.link() == Link::Online; }));
  const Tick restored = view().tick;
  ASSERT_TRUE(until([&] { return view().tick > restored + 3 && !snake().away; }));
  desktop_.xdotool({"key", "s"});
  EXPECT_TRUE(until([&] { return snake().heading == Down; }));

  desktop_.xdotool({"key", "q", "Return"});
  EXPECT_EQ(gui.wait(), 0);
  EXPECT_EQ(gui.errors(), "");
}

TEST_F(Gui, ChosenKeysTheKeypadAndShiftedArrowsTurn) {
  profile().set("key-up", "s");
  const Process gui = play({"--mode", "wrap", "--tick-ms", "60", "--seed", "1"});
  ASSERT_TRUE(watch_the_room());
  ASSERT_TRUE(until([&] { return snake().state == SnakeState::Alive; }));
  using enum Direction;
  for (const auto& step : std::vector<std::pair<const char*, Direction>>{
           {"KP_Left", Left}, {"shift+Down", Down}, {"KP_6", Right}, {"s", Up}}) {
    desktop_.xdotool({"key", step.first});
    ASSERT_TRUE(until([&] { return snake().heading == step.second; })) << step.first;
  }
}

TEST_F(Gui, TwoPeopleShareTheKeyboard) {
  const Process gui = play({"--mode", "wrap", "--tick-ms", "60", "--seed", "1", "--hold"});
  ASSERT_TRUE(watch_the_room());
  // From the bottom of the host's menu: Quit, How to play, Close the room, Host controls, Change the game,
  // Name.
  desktop_.xdotool({"key", "Escape", "Up", "Up", "Up", "Up", "Up", "Up", "Up", "Return", "Return"});
  ASSERT_TRUE(until([&] { return view().room.members.size() == 2; }));
  desktop_.xdotool({"key", "g"});
  ASSERT_TRUE(until([&] { return view().happened.moved.size() == 2; }));
  // Each turn is checked by itself, since the two snakes may meet later.
  const std::array<std::array<const char*, 4>, 2> keys{
      {{"w", "d", "s", "a"}, {"Up", "Right", "Down", "Left"}}};
  std::array<Direction, 2> wanted{opposite(clockwise(snake().heading)), clockwise(view().snakes[1].heading)};
  SeatSet turned;
  watcher_.on_message = [&](const pb::ServerMessage&, const Arrival&) {
    for (const SeatId seat : view().happened.moved) {
      if (view().snakes[seat].heading == wanted.at(seat)) turned.add(seat);
    }
  };
  desktop_.xdotool(
      {"key", keys[0][static_cast<std::size_t>(wanted[0])], keys[1][static_cast<std::size_t>(wanted[1])]});
  EXPECT_TRUE(until([&] { return turned.size() == 2; })) << turned.bits();
}

TEST_F(Gui, TheClassicLookIsExactToThePixelAndRemembered) {
  Process first = desktop_.open({server_.address(), "--name", "Zoë"});
  ASSERT_TRUE(shows(kMint));
  desktop_.xdotool({"key", "c"});
  ASSERT_TRUE(until([&] { return profile().get("look") == "classic"; }));
  first.signal(SIGTERM);
  ASSERT_EQ(first.wait(), 0);
  ASSERT_TRUE(until([&] { return desktop_.picture().extent_of(kMint).width == 0; }));

  // With edges that wrap, the snake runs along row 10 for ever.
  const Process second = play({"--mode", "classic", "--wrap", "--tick-ms", "100", "--seed", "1"});
  ASSERT_TRUE(watch_the_room());
  ASSERT_TRUE(until([&] { return snake().state == SnakeState::Alive; }));
  const Colour body = style_of({}).colour;
  const Colour bright = blend(body, kWhite, 0.55F);
  Picture picture = desktop_.picture();
  Rect board;
  Rect head;
  const auto pixel = [&](Cell cell, Cell within) {
    return picture.at({static_cast<int>(board.x) + 24 * cell.x + within.x,
                       static_cast<int>(board.y) + 24 * cell.y + within.y});
  };
  // The screen may be caught between two frames, or still show the countdown at column 15.
  ASSERT_TRUE(until([&] {
    picture = desktop_.picture();
    board = picture.extent_of(kGridOfClassic);
    head = picture.extent_of(bright);
    const float column = (head.x - board.x) / 24;
    const Cell food = view().items.at(0).cell;
    return head.size() == Vec{20, 20} && column > 2 && std::floor(column) != 15 &&
           pixel(food, {12, 12}) == kGold &&
           pixel({static_cast<int>(column) + 1, 10}, {12, 12}) == kGroundOfClassic &&
           pixel({static_cast<int>(column) - 1, 10}, {12, 12}) == body;
  }));

  EXPECT_EQ(board.size(), (Vec{720, 480}));
  const Cell food = view().items.at(0).cell;
  const Cell at{static_cast<int>(head.x - board.x) / 24, 10};
  const auto expect_cell = [&](Cell cell, int inset, Colour inside) {
    for (int i = 0; i < 24 * 24; ++i) {
      const Cell within{i % 24, i / 24};
      const Colour ground = within.x == 0 || within.y == 0 ? kGridOfClassic : kGroundOfClassic;
      const bool covered = std::min({within.x, within.y, 23 - within.x, 23 - within.y}) >= inset;
      ASSERT_EQ(pixel(cell, within), covered ? inside : ground) << cell.x << "," << cell.y << " pixel " << i;
    }
  };
  expect_cell(food, 4, kGold);
  expect_cell(at, 2, bright);
  expect_cell({at.x - 1, at.y}, 2, body);
  expect_cell({(food.x + 1) % 30, 19}, 1, kGroundOfClassic);
}

TEST_F(Gui, TypingAndEditingKeysWithinOneFrameKeepTheirOrder) {
  Process gui = desktop_.open({server_.address()});
  ASSERT_TRUE(shows(kMint));
  press_in_one_frame(gui, {"c", "x", "BackSpace", "a", "m", "q", "BackSpace", "i", "Return"});
  ASSERT_TRUE(until([&] { return !profile().get("name").empty(); }));
  EXPECT_EQ(profile().get("name"), "cami");
  EXPECT_EQ(profile().get("look"), "");
}

TEST(GuiWithoutADisplay, SaysSoInOneLine) {
  const Server server({"--no-store"});
  const Scratch empty;
  Process gui(
      {built("snakepit-gui"), server.address(), "--name", "ann"},
      {"DISPLAY=", "WAYLAND_DISPLAY=none", "XDG_RUNTIME_DIR=" + empty / "", "ASAN_OPTIONS=detect_leaks=0"});
  EXPECT_EQ(gui.wait(), 1);
  const std::string errors = gui.errors();
  EXPECT_TRUE(errors.starts_with("There is no display")) << errors;
  EXPECT_EQ(errors.find('\n'), errors.size() - 1) << errors;
}

}  // namespace
}  // namespace snakepit::client::gui
