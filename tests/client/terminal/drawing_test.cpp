#include <gmock/gmock.h>

#include <clocale>
#include <set>

#include "client/terminal/draw_app.hpp"
#include "client/terminal/draw_game.hpp"
#include "client/ui/legend.hpp"
#include "client/ui/scene_builder.hpp"
#include "tests/client/ui/test_app.hpp"

namespace snakepit::client::tui {
namespace {

constexpr Theme kPlain{Colours::None, false};
constexpr std::array<Theme, 4> kThemes{{kPlain, {Colours::None, true}, {Colours::Full, false}, {}}};

// A character a column: '?' for all that is not ASCII.
std::string row_text(const Canvas& canvas, int y) {
  std::string text;
  for (int x = 0; x < canvas.area().width; ++x) {
    const Glyph& glyph = canvas.at(x, y);
    text += glyph.columns == 1 && glyph.characters[0] < 128 ? static_cast<char>(glyph.characters[0]) : '?';
  }
  return text;
}

std::string all_text(const Canvas& canvas) {
  std::string text;
  for (int y = 0; y < canvas.area().height; ++y) text += row_text(canvas, y) + '\n';
  return text;
}

class Drawing : public testing::Test {
 protected:
  void SetUp() override { ASSERT_NE(std::setlocale(LC_CTYPE, "C.UTF-8"), nullptr); }

  void set_board(Board board) {
    view.board = board;
    view.tiles = Grid<TileView>(board.width, board.height);
    view.room.activity = Activity::Running;
    view.progress.phase = Phase::Playing;
  }

  void add_snake(const std::string& name, Cell head) {
    view.room.members.push_back({static_cast<SeatId>(view.snakes.size()), name});
    view.snakes.push_back(
        {{.state = SnakeState::Alive, .cells = 2}, {head, head + Cell{-1, 0}}, Direction::Right});
  }

  Canvas drawn(int width = 80, int height = 24, Duration later = {}) {
    builder.on_snapshot(view, 0, std::nullopt, Time{});
    view.happened = {};
    Canvas canvas(width, height);
    draw_game(canvas, builder.scene(view, {.seat = 0}, Time(later)), camera, kPlain, false);
    return canvas;
  }

  View view;
  SceneBuilder builder;
  Camera camera;
};

TEST_F(Drawing, ABadNetworkIsNamedBesideThePing) {
  set_board({30, 20});
  add_snake("ann", {5, 5});
  Scene scene = builder.scene(view, {.seat = 0}, Time{});
  scene.ping = Millis(180);
  scene.lag = describe(Lag::LateTurn);
  Canvas canvas(80, 24);
  draw_game(canvas, scene, camera, kPlain, false);
  EXPECT_THAT(row_text(canvas, 0), testing::EndsWith(" Turn arrived late, ping 180 ms "));
  scene.facts = {std::string(55, 'x')};
  Canvas crowded(80, 24);
  draw_game(crowded, scene, camera, kPlain, false);
  EXPECT_THAT(row_text(crowded, 0), testing::EndsWith(" Turn arrived late "));
}

TEST_F(Drawing, EveryKindHasItsOwnShapeOfTwoColumns) {
  for (const Theme theme : kThemes) {
    std::vector<Look> looks{look_of(Ground::Open, theme), fatal_look(true),
                            body_look({{.own = true}}, 1, theme), body_look({.away = true}, 1, theme),
                            head_look({}, Direction::Up, theme)};
    for (const Item item : legend_kinds<Item>()) looks.push_back(look_of(item, theme));
    for (const Ground ground : legend_kinds<Ground>()) looks.push_back(look_of(ground, theme));
    std::set<std::string> shapes;
    for (const Look& look : looks) {
      EXPECT_TRUE(shapes.insert(look.text).second) << look.text;
      EXPECT_EQ(theme.unicode ? shown_width(look.text) : std::ssize(look.text), 2) << look.text;
    }
  }
}

TEST_F(Drawing, NoTwoSnakesLookAlikeInAnyTerminal) {
  for (const Theme theme : kThemes) {
    for (const TeamId team : {TeamId{0}, TeamId{2}}) {
      std::set<std::pair<std::string, Colour>> looks;
      for (SeatId seat = 0; seat < kMaxSeats; ++seat) {
        const Look look = body_look({{seat, numbered_look(seat), team}}, 1, theme);
        EXPECT_EQ(shown_width(look.text), 2);
        looks.emplace(look.text, look.style.paper);
      }
      EXPECT_EQ(looks.size(), kMaxSeats);
    }
  }
}

TEST_F(Drawing, TheLobbyListsAFullRoomAt80By24AndPagesInLess) {
  set_board({30, 20});
  view.room.activity = Activity::Waiting;
  view.room.hold = true;
  for (int seat = 0; seat < kMaxSeats; ++seat) add_snake("pupil" + std::to_string(100 + seat), {1, 1});
  Scene scene = builder.scene(view, {.seat = 0}, Time{});
  scene.link = "http://192.168.1.20:7777/r/class";
  for (const auto& [width, height, pages] : {std::tuple{80, 24, 1}, {60, 20, 2}}) {
    std::string text;
    for (scene.lobby_page = 0; scene.lobby_page > -pages; --scene.lobby_page) {
      Canvas canvas(width, height);
      draw_game(canvas, scene, camera, {}, false);
      text += all_text(canvas);
    }
    for (const MemberView& member : view.room.members) EXPECT_THAT(text, testing::HasSubstr(member.name));
    EXPECT_THAT(text, testing::HasSubstr(scene.link));
  }
}

TEST_F(Drawing, WarpsShowTheirGroupAndTeammatesHideNoHead) {
  set_board({30, 20});
  const std::array<Cell, 4> exits{{{20, 0}, {20, 0}, {20, 0}, {20, 0}}};
  view.warps = {{{0, 0}, 0, exits}, {{1, 0}, 1}};
  add_snake("Ada", {5, 0});
  add_snake("Bob", {4, 0});
  const std::string row = row_text(drawn(), 2);
  EXPECT_THAT(row, testing::StartsWith("#@A@?  bb>>>>"));
  EXPECT_EQ(row.substr(41, 2), " a");
}

TEST_F(Drawing, TheClassicBoardAndItsScoreboardFit80By24) {
  set_board({30, 20});
  add_snake("Ada", {29, 19});
  add_snake("Bob", {1, 0});
  const Canvas canvas = drawn();
  EXPECT_THAT(row_text(canvas, 2), testing::StartsWith("#bb>>"));
  EXPECT_EQ(row_text(canvas, 21).substr(57, 5), "00>>#");
  EXPECT_THAT(row_text(canvas, 22), testing::StartsWith(std::string(62, '#')));
  EXPECT_THAT(all_text(canvas), testing::ContainsRegex("# 00 Ada +0\n.*# bb Bob +0\n"));
}

TEST_F(Drawing, TheScoreboardGivesWayOnlyIfTheWholeBoardThenFits) {
  add_snake("Ada", {5, 5});
  set_board({32, 20});
  EXPECT_THAT(all_text(drawn()), testing::HasSubstr(std::string(66, '#')));
  set_board({32, 24});
  EXPECT_THAT(all_text(drawn()), testing::HasSubstr("00 Ada"));
}

TEST_F(Drawing, ScoresLineUpWhateverTheNames) {
  set_board({30, 20});
  for (const char* name :
       {"e\u0301\u0301", "蛇蛇蛇蛇蛇蛇蛇蛇蛇蛇", "👩\u200d👩\u200d👧", "❤\ufe0f", "👍🏽", "\u0301x"}) {
    add_snake(name, {1, static_cast<int>(view.snakes.size())});
    view.snakes.back().score = 77;
  }
  const Canvas canvas = drawn();
  for (int y = 6; y < 12; ++y) EXPECT_THAT(row_text(canvas, y), testing::EndsWith(" 77"));
  EXPECT_EQ(shown_width("👩\u200d👩\u200d👧❤\ufe0f👍🏽"), 9);
  for (int y = 6; y < 12; ++y) {
    for (int x = 0; x < 80; ++x)
      EXPECT_THAT(canvas.at(x, y).characters,
                  testing::Each(testing::AllOf(testing::Ne(0x200d), testing::Ne(0xfe0f))));
  }
}

TEST_F(Drawing, OverwritingHalfAWideCharacterClearsTheOtherHalf) {
  Canvas canvas(5, 1);
  canvas.write(0, 0, "蛇蛇蛇", {});
  canvas.write(1, 0, "ab", {});
  EXPECT_EQ(row_text(canvas, 0), " ab  ");
}

TEST_F(Drawing, WrappingLosesNothingOfALongPath) {
  EXPECT_THAT(wrapped("Saved as /a/long/path ok", 8),
              testing::ElementsAre("Saved as", "/a/long/", "path ok"));
  EXPECT_THAT(wrapped("蛇蛇", 0), testing::ElementsAre("蛇", "蛇"));
}

TEST_F(Drawing, ALargeScrollingBoardFollowsYourHeadEverywhere) {
  set_board({256, 256, false, 5000});
  for (const Cell head : {Cell{5001, 0}, {5128, 100}, {5255, 255}, {5001, 255}}) {
    view.snakes.clear();
    add_snake("Ada", head);
    for (const int width : {20, 61, 80}) EXPECT_THAT(all_text(drawn(width, 8)), testing::HasSubstr("00>>"));
  }
}

TEST_F(Drawing, EdgesShowWhetherTheyKillWrapOrGoOn) {
  const auto top_edge = [this](Board board) {
    set_board(board);
    view.snakes.clear();
    add_snake("Ada", {5, board.height - 1});
    return row_text(drawn(), 1).substr(0, 3);
  };
  EXPECT_EQ(top_edge({30, 20}), "###");
  EXPECT_EQ(top_edge({30, 20, true}), "...");
  EXPECT_EQ(top_edge({30, 40}), "'''");
}

TEST_F(Drawing, GameOverNeverHidesTheFatalCellWhichIsMarkedForTwoSeconds) {
  set_board({30, 20});
  for (int y = -1; y <= 20; ++y) {
    builder = {};
    view.snakes = {{{.state = SnakeState::Dead}}};
    view.happened.deaths = {{.cause = Cause::Self, .cell = {15, y}}};
    EXPECT_EQ(row_text(drawn(80, 24, Millis(1999)), 2 + y).substr(31, 2), "XX") << y;
    EXPECT_THAT(all_text(drawn(80, 24, Seconds(2))),
                testing::AllOf(testing::HasSubstr("Game over"), testing::Not(testing::HasSubstr("XX"))));
  }
}

TEST_F(Drawing, AnAlertAndAFatalCellOnTheFrameBothShow) {
  set_board({30, 20});
  view.progress.charm = Charm::Active;
  for (const int y : {-1, 20}) {
    builder = {};
    view.snakes = {{{.state = SnakeState::Dead}}};
    view.happened.deaths = {{.cause = Cause::Wall, .cell = {15, y}}};
    const Canvas canvas = drawn(80, 24, Millis(100));
    EXPECT_THAT(row_text(canvas, 2 + y),
                testing::AllOf(testing::HasSubstr("XX"), testing::Not(testing::HasSubstr("charmer"))));
    EXPECT_THAT(all_text(canvas), testing::HasSubstr("charmer"));
  }
}

TEST_F(Drawing, ALobbyThatNobodyHasJoinedShowsItsCode) {
  set_board({30, 20});
  view.room.activity = Activity::Waiting;
  view.room.hold = true;
  Scene scene = builder.scene(view, {}, Time{});
  scene.code = "K7MQ-4XPA";
  Canvas canvas(80, 24);
  draw_game(canvas, scene, camera, kPlain, false);
  EXPECT_THAT(all_text(canvas),
              testing::AllOf(testing::HasSubstr("K7MQ-4XPA"), testing::HasSubstr("Nobody has joined yet")));
}

TEST_F(Drawing, TheCharmersWarningSpansTheBoardAboveAndBelow) {
  set_board({30, 20});
  add_snake("Ada", {5, 5});
  view.progress.charm = Charm::Warning;
  const Canvas canvas = drawn();
  for (const int y : {1, 22}) {
    EXPECT_THAT(row_text(canvas, y), testing::HasSubstr("THE CHARMER"));
    EXPECT_TRUE(canvas.at(0, y).style.reverse && canvas.at(61, y).style.reverse);
  }
}

TEST_F(Drawing, EveryScreenDrawsAtEverySize) {
  TestApp app;
  const auto check = [&](const char* words) {
    for (const int width : {0, 1, 19, 20, 21, 45, 63, 80}) {
      for (const int height : {0, 1, 8, 9, 13, 24}) {
        Canvas canvas(width, height);
        draw_app(canvas, *app, camera, {}, Time{});
        if (width < 80 || height < 24) continue;
        EXPECT_THAT(all_text(canvas), testing::HasSubstr(words));
      }
    }
  };
  app.room.state.set_host("Ada");
  app.room.state.set_chat(true);
  app.start();
  check("Connecting to 127.0.0.1:7777");
  app.welcome();
  check("Quick match");
  app.choose("Make a room");
  app.type(std::string(200, 'x'));
  check("xxx_");
  app->press(Key::Back);
  app.choose("Quick match");
  app.seat_in_room();
  app.hear(app.room.delta(Death{.cause = Cause::Self}));
  check("Game over");
  app.type("t" + std::string(200, 'y'));
  check("yyy_");
  app->press(Key::Back);
  pb::ServerMessage message;
  message.mutable_results()->set_cup_game(2);
  message.mutable_results()->set_cup_games(2);
  message.mutable_results()->add_cup_standings()->set_place(1);
  app.hear(message);
  check("1st");
  app->press(Key::Back);
  app.room.state.set_activity(pb::ACTIVITY_WAITING);
  app.hear(app.room.room());
  check("Not ready: Ada, Bob");
  app->press(Key::Back);
  check("Change the game");
  app.choose("Players");
  check("orange bands");
  app.choose("Bob");
  check("Kick");
  app->press(Key::Back);
  app->press(Key::Back);
  app.choose("Name");
  message.mutable_code()->set_text("K7MQ-4XPA");
  message.mutable_code()->set_seconds(600);
  app.hear(message);
  check("K7MQ-4XPA");
  app->press(Key::Back);
  app.choose("Invite friends");
  check("Room code K7MQ-4XPA");
  app->press(Key::Back);
  app.choose("Close the room");
  check("Keep the room");
  app->press(Key::Back);
  app.choose("How to play");
  check("where it happened");
}

}  // namespace
}  // namespace snakepit::client::tui
