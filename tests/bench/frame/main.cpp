// CPU time to build one frame of 64 snakes of 100 cells, all in sight: taking in snapshots, motion, and every
// vertex of the board, the name tags and the scoreboard. Handing the vertices to the GPU is not in it.
#include <benchmark/benchmark.h>

#include "client/gui/paint/board_painter.hpp"
#include "client/gui/screens/hud.hpp"
#include "client/ui/scene_text.hpp"
#include "tests/client/gui/fake_view.hpp"

namespace snakepit::client::gui {
namespace {

constexpr int kSnakeCells = 100;
constexpr int kFramesPerTick = 9;

// Each snake winds down a lane two cells wide, so that every cell is a bend: the dearest kind.
void wind_on(View& view) {
  constexpr std::array kWinding{Direction::Right, Direction::Down, Direction::Left, Direction::Down};
  ++view.tick;
  for (SeatId seat = 0; seat < kMaxSeats; ++seat)
    move_snake(view, seat, kWinding[view.tick % kWinding.size()]);
}

View crowded_view() {
  View view = empty_view({2 * kMaxSeats, 80, true});
  for (SeatId seat = 0; seat < kMaxSeats; ++seat) {
    add_snake(view, {2 * seat + 1, seat}, Direction::Down, 1);
    view.snakes.back().cells = kSnakeCells;
    view.room.members.push_back({seat, "Player " + std::to_string(seat)});
    view.items.push_back({{2 * seat, 79 - seat}, Item::Fruit});
  }
  for (int tick = 0; tick < kSnakeCells; ++tick) wind_on(view);
  return view;
}

void frame(benchmark::State& state, Vec window) {
  Fonts fonts;
  Canvas canvas(fonts);
  BoardPainter board_painter;
  View view = crowded_view();
  TickTiming timing;
  Time now;
  int frames = 0;
  for ([[maybe_unused]] auto _ : state) {
    if (frames++ % kFramesPerTick == 0) {
      wind_on(view);
      view.happened.meals = {{0, Item::Fruit, view.snakes[0].body.front()}};
      timing = {.tick = view.tick, .due = now};
      board_painter.on_snapshot(view, timing, std::nullopt, now);
    }
    now += timing.period / kFramesPerTick;
    canvas.begin(window, kBackground);
    const Painter painter(canvas, {});
    board_painter.advance(view, timing, {}, now);
    const std::optional<Viewport> viewport =
        board_painter.paint(canvas, view, {painter.pixels(board_space(painter)), painter.scale()});
    paint_hud(painter, {.view = &view, .standings = standings_of(view)}, Look::Smooth);
    benchmark::DoNotOptimize(canvas.quads().data());
    if (!viewport || viewport->seen().width < static_cast<float>(view.board.width)) {
      state.SkipWithError("Part of the board is out of sight.");
      break;
    }
  }
  state.counters["quads"] = static_cast<double>(canvas.quads().size());
}

BENCHMARK_CAPTURE(frame, 1080p, Vec{1920, 1080})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(frame, 4k, Vec{3840, 2160})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace snakepit::client::gui
