#include "client/replay/replay_player.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <fstream>
#include <sstream>

#include "common/base/text.hpp"
#include "common/protocol/replay_file.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::client {
namespace {

constexpr std::size_t kMaxReplayTicks = 2'000'000;
constexpr std::uint32_t kMaxReplayTickMs = 1000;
constexpr std::size_t kMaxOutputLines = 200;
constexpr std::size_t kMaxOutputLineBytes = 1000;
constexpr int kSlowestReplay = -2;
constexpr int kFastestReplay = 4;

constexpr const char* kCutOff = "The file is cut off here.";
constexpr const char* kDamaged = "The file is damaged from here on.";
constexpr const char* kNothingToPlay = "it is cut off or damaged before its first tick. Download it again.";

}  // namespace

ReplayPlayer::ReplayPlayer(std::string bytes) : bytes_(std::move(bytes)) {
  if (!bytes_.starts_with(kReplayMagic)) throw std::runtime_error("it is not a Snakepit replay.");
  if (bytes_.size() > kMaxReplayBytes) {
    throw std::runtime_error(fmt::format("it is over the limit of {} MiB.", kMaxReplayBytes >> 20));
  }
  std::string_view rest = std::string_view(bytes_).substr(kReplayMagic.size());
  std::string_view payload;
  pb::ReplayHeader header;
  if (take_frame(rest, kMaxServerFrameBytes, payload) != Framing::Whole || !parse(payload, header) ||
      header.format() == 0) {
    throw std::runtime_error(kNothingToPlay);
  }
  if (header.format() > kReplayFormat) {
    throw std::runtime_error(
        fmt::format("it has format {}, and this release reads format {}. Upgrade Snakepit.", header.format(),
                    kReplayFormat));
  }
  if (header.info().has_seat() && header.info().seat() < kMaxSeats) featured_seat_ = header.info().seat();
  index(rest, header.info().first_tick(), header.info().last_tick());
  if (steps_.empty() || !apply_step(0, false)) throw std::runtime_error(kNothingToPlay);
  show(first_);
}

ReplayPlayer ReplayPlayer::from_file(const std::filesystem::path& file) {
  try {
    std::ifstream stream(file, std::ios::binary);
    std::string bytes;
    for (std::array<char, 65536> block{}; stream && bytes.size() <= kMaxReplayBytes;) {
      stream.read(block.data(), block.size());
      bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (!stream.is_open() || stream.bad()) {
      throw std::runtime_error(std::generic_category().message(errno) + ". Check the file's name.");
    }
    return ReplayPlayer(std::move(bytes));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot play {}: {}", printable(file.string()), error.what()));
  }
}

void ReplayPlayer::advance(Duration real_time) {
  if (paused_) return;
  const Duration target = playhead_ + std::chrono::duration_cast<Duration>(real_time * speed());
  while (!ended() && time_of(shown_ + 1) <= target) show(shown_ + 1);
  playhead_ = ended() ? time_of(shown_) : target;
}

void ReplayPlayer::change_speed(int doublings) {
  doublings_ = std::clamp(doublings_ + doublings, kSlowestReplay, kFastestReplay);
}

void ReplayPlayer::step(bool forward) {
  paused_ = true;
  if (forward ? !ended() : shown_ > first_) show(forward ? shown_ + 1 : shown_ - 1);
}

void ReplayPlayer::seek(Duration position) {
  const auto after = std::partition_point(
      steps_.begin() + static_cast<std::ptrdiff_t>(first_) + 1, steps_.end(),
      [&](const Step& step) { return Millis(step.time_ms) <= time_of(first_) + position; });
  show(static_cast<std::size_t>(after - steps_.begin()) - 1);
}

double ReplayPlayer::tick_fraction() const {
  if (ended()) return 1;
  return std::chrono::duration<double>(playhead_ - time_of(shown_)) / (time_of(shown_ + 1) - time_of(shown_));
}

double ReplayPlayer::speed() const { return std::ldexp(1.0, doublings_); }

std::vector<BotLine> ReplayPlayer::output(std::size_t ticks_before) const {
  std::vector<BotLine> lines;
  const std::size_t step = shown_ - ticks_before;
  for (auto each = std::lower_bound(outputs_.begin(), outputs_.end(), std::pair(step, std::uint32_t{0}));
       each != outputs_.end() && each->first == step && lines.size() < kMaxOutputLines; ++each) {
    std::string_view frames = std::string_view(bytes_).substr(each->second);
    std::string_view payload;
    pb::ServerMessage message;
    take_frame(frames, kMaxServerFrameBytes, payload);
    if (!parse(payload, message) || message.bot_output().seat() >= view_.snakes.size()) continue;
    std::istringstream text(message.bot_output().text());
    for (std::string line; lines.size() < kMaxOutputLines && std::getline(text, line);) {
      if (line.ends_with('\r')) line.pop_back();
      std::replace(line.begin(), line.end(), '\t', ' ');
      lines.push_back(
          {static_cast<SeatId>(message.bot_output().seat()), printable(line.substr(0, kMaxOutputLineBytes))});
    }
  }
  return lines;
}

// Finds each tick's frames without applying them, so that opening is fast whatever the board's size.
void ReplayPlayer::index(std::string_view frames, Tick first_tick, Tick last_tick) {
  Step room;
  std::uint32_t tick_ms = 150;
  std::optional<Tick> last;
  pb::ServerMessage message;
  while (!frames.empty() && damage_.empty()) {
    const auto offset = static_cast<std::uint32_t>(bytes_.size() - frames.size());
    std::string_view payload;
    const Framing framing = take_frame(frames, kMaxServerFrameBytes, payload);
    if (framing != Framing::Whole || payload.empty() || !parse(payload, message)) {
      damage_ = framing == Framing::Partial ? kCutOff : kDamaged;
    } else if (message.has_room()) {
      room.room = offset;
    } else if (message.has_schedule()) {
      room.schedule = offset;
      tick_ms = std::clamp(message.schedule().tick_ms(), 10U, kMaxReplayTickMs);
    } else if (message.has_bot_output()) {
      if (last) outputs_.emplace_back(steps_.size() - 1, offset);
    } else if (message.has_keyframe() && last == message.keyframe().tick()) {
      steps_.back().keyframe = offset;
    } else if (message.has_delta() && (!last || message.delta().tick() != *last + 1)) {
      damage_ = kDamaged;
    } else if (steps_.size() == kMaxReplayTicks) {
      damage_ = "The rest of the file is too long to play.";
    } else if (message.has_delta() || message.has_keyframe()) {
      room.time_ms += tick_ms;
      steps_.push_back(room);
      (message.has_delta() ? steps_.back().delta : steps_.back().keyframe) = offset;
      last = message.has_delta() ? message.delta().tick() : message.keyframe().tick();
      if (*last <= first_tick) first_ = steps_.size() - 1;
    }
  }
  if (damage_.empty() && last < last_tick) damage_ = kCutOff;
}

bool ReplayPlayer::apply_frame(std::uint32_t offset) {
  std::string_view frames = std::string_view(bytes_).substr(offset);
  std::string_view payload;
  pb::ServerMessage message;
  return offset == 0 || (take_frame(frames, kMaxServerFrameBytes, payload) == Framing::Whole &&
                         parse(payload, message) && apply(view_, message) != Applied::Desync);
}

bool ReplayPlayer::apply_step(std::size_t step, bool follows) {
  const Step& frames = steps_[step];
  if (!follows || frames.room != steps_[step - 1].room) {
    view_.room = {};
    apply_frame(frames.room);
  }
  if (!follows || frames.schedule != steps_[step - 1].schedule) apply_frame(frames.schedule);
  // If a tick has both a delta and a keyframe, only the delta has its events.
  return apply_frame(follows && frames.delta != 0 ? frames.delta : frames.keyframe);
}

void ReplayPlayer::show(std::size_t step) {
  const auto keyframe_before = [this](std::size_t at) {
    while (steps_[at].keyframe == 0) --at;
    return at;
  };
  bool follows = step == shown_ + 1;
  std::size_t start = follows ? step : keyframe_before(step > 0 ? step - 1 : 0);
  for (std::size_t at = start; at <= step;) {
    if (apply_step(at, follows || at > start)) {
      ++at;
      continue;
    }
    // The replay now ends before this tick. The first tick is known to be good, so there is such an end.
    damage_ = kDamaged;
    steps_.resize(at);
    step = at - 1;
    first_ = std::min(first_, step);
    follows = false;
    at = start = keyframe_before(step > 0 ? step - 1 : 0);
  }
  shown_ = step;
  playhead_ = time_of(step);
  if (on_snapshot) on_snapshot(follows);
}

}  // namespace snakepit::client
