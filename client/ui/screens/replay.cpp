#include "client/ui/screens/replay.hpp"

#include <fmt/format.h>

#include "client/ui/legend.hpp"
#include "client/ui/screen_stack.hpp"

namespace snakepit::client {
namespace {

constexpr Duration kSeekStep = Seconds(5);
// After a longer gap (the help screen, Ctrl-Z, a dragged window), playback continues from where it was.
constexpr Duration kMaxReplayFrame = Millis(500);

// The line that explains a death or a forfeit belongs to the tick before the board that shows it.
std::vector<BotLine> bot_lines_of(const ReplayPlayer& player) {
  const std::vector<Death>& deaths = player.view().happened.deaths;
  std::vector<BotLine> lines;
  for (const BotLine& line : player.output(1)) {
    const auto is_own = [&](const Death& death) { return death.seat == line.seat; };
    if (player.ended() || std::any_of(deaths.begin(), deaths.end(), is_own))
      lines.push_back({line.seat, fmt::format("tick {}: {}", player.view().tick - 1, line.text)});
  }
  for (BotLine& line : player.output()) lines.push_back(std::move(line));
  return lines;
}

}  // namespace

void ReplayScreen::open(Context& ui, ReplayPlayer player) {
  ReplayScreen& screen = ui.screens.push(ReplayScreen(std::move(player), ui.now()));
  screen.scene_.watch(screen.player_.featured_seat());
  screen.player_.on_snapshot = [&ui, &screen](bool follows) {
    const View& view = screen.player_.view();
    if (!follows) screen.scene_.forget_deaths();
    // Uses the replay's own time, so that a death stays marked during a pause.
    screen.scene_.on_snapshot(view, std::nullopt, std::nullopt, Time(screen.player_.position()));
    if (ui.on_snapshot) ui.on_snapshot(view, follows);
  };
  screen.player_.on_snapshot(false);
}

void ReplayScreen::press(Context& ui, Key key) {
  switch (key) {
    case Key::Up: return player_.change_speed(1);
    case Key::Down: return player_.change_speed(-1);
    case Key::Right:
    case Key::Left: return player_.seek(player_.position() + sideways(key) * kSeekStep);
    case Key::StepBack:
    case Key::StepForward: return player_.step(key == Key::StepForward);
    case Key::Accept:
    case Key::Pause:
      if (!player_.ended()) return player_.set_paused(!player_.paused());
      [[fallthrough]];
    case Key::Again:
      scene_.watch(player_.featured_seat());
      player_.seek({});
      return player_.set_paused(false);
    case Key::Next: return scene_.watch_next(player_.view(), std::nullopt, 1);
    case Key::Back: return ui.screens.pages().size() > 1 ? ui.screens.pop() : void(ui.exit = Exit{});
    default: return;
  }
}

void ReplayScreen::update(Context& ui) {
  const Time now = ui.now();
  player_.advance(std::min(now - std::exchange(updated_at_, now), kMaxReplayFrame));
}

Scene ReplayScreen::scene(const Context& ui) const {
  Scene scene = scene_.scene(player_.view(), {.live = false}, Time(player_.position()));
  const RoomView& room = player_.view().room;
  const std::optional<SeatId> featured = player_.featured_seat();
  const MemberView* star = featured ? room.member(*featured) : nullptr;
  // Only a bot's author, whose bot's output names ticks, needs the room and the tick.
  if (player_.has_output()) {
    scene.title = "Replay: " + scene.title;
    scene.facts.push_back(fmt::format("Tick {}", player_.view().tick));
  } else if (room.daily && star != nullptr) {
    scene.title = "Replay: " + star->name;
  } else {
    scene.title = fmt::format("Replay: {}{}", star != nullptr ? star->name + " in " : "", game_name(room));
  }
  scene.facts.push_back(
      fmt::format("{} / {}", minutes_and_seconds(player_.position()), minutes_and_seconds(player_.length())));
  scene.facts.push_back(player_.paused() ? "Paused" : fmt::format("Speed {}x", player_.speed()));
  if (player_.ended()) {
    scene.alert = {Banner::Kind::ReplayEnd, player_.damage().empty() ? "The end" : player_.damage()};
  }
  if (player_.has_output()) {
    // A contest's referee, who knows of forfeits, may decide otherwise than the board shows.
    if (const std::optional<SeatId> winner = player_.featured_seat();
        player_.ended() && player_.damage().empty()) {
      scene.banner.reset();
      if (player_.view().snakes.size() > 1)
        scene.alert->headline = winner ? fmt::format("The end: {} wins", player_name(player_.view(), *winner))
                                       : "The end: no winner";
    }
    std::vector<BotLine>& lines = scene.bot_output.emplace();
    for (const bool followed : {true, false}) {
      for (const BotLine& line : bot_lines_of(player_)) {
        if ((line.seat == scene.focus) == followed) lines.push_back(line);
      }
    }
  }
  scene.hints = replay_keys(ui.keys);
  return scene;
}

}  // namespace snakepit::client
