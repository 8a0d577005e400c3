// Plays a replay file into a View. It has no server and no clock: the caller says how much time has passed.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "common/view/view.hpp"

namespace snakepit::client {

// One printable line that a bot printed, or that its contest logged about it.
struct BotLine {
  SeatId seat = 0;
  std::string text;
};

class ReplayPlayer {
 public:
  // Both throw std::runtime_error with one line if nothing can be played.
  explicit ReplayPlayer(std::string bytes);
  static ReplayPlayer from_file(const std::filesystem::path& file);

  // Called when view() has changed. `follows` if it is the tick after the one before, and not a jump.
  std::function<void(bool follows)> on_snapshot;

  void advance(Duration real_time);
  void set_paused(bool paused) { paused_ = paused; }
  void change_speed(int doublings);
  // One tick on or back. It pauses.
  void step(bool forward);
  void seek(Duration position);

  const View& view() const { return view_; }
  std::optional<SeatId> featured_seat() const {
    return featured_seat_;
  }  // The seat whose life or win the replay shows.
  Duration position() const { return playhead_ - time_of(first_); }
  Duration length() const { return time_of(steps_.size() - 1) - time_of(first_); }
  // From 0 to 1: how much has passed of the time from this tick to the next.
  double tick_fraction() const;
  double speed() const;
  bool paused() const { return paused_; }
  bool ended() const { return shown_ + 1 == steps_.size(); }
  bool has_output() const { return !outputs_.empty(); }
  // What the bots printed while they answered the tick that view() shows, or one before it.
  std::vector<BotLine> output(std::size_t ticks_before = 0) const;
  // Why the replay ends early, or empty. Some damage is found only when playback reaches it.
  const std::string& damage() const { return damage_; }

 private:
  // One tick: where its frames and the room's latest are in the file, or 0.
  struct Step {
    std::uint32_t room = 0;
    std::uint32_t schedule = 0;
    std::uint32_t delta = 0;
    std::uint32_t keyframe = 0;
    std::uint32_t time_ms = 0;
  };

  void index(std::string_view frames, Tick first_tick, Tick last_tick);
  Duration time_of(std::size_t step) const { return Millis(steps_[step].time_ms); }
  bool apply_frame(std::uint32_t offset);
  bool apply_step(std::size_t step, bool follows);
  void show(std::size_t step);

  std::string bytes_;
  std::vector<Step> steps_;                                     // The first has a keyframe.
  std::vector<std::pair<std::size_t, std::uint32_t>> outputs_;  // The step and offset of each BotOutput.
  std::size_t first_ = 0;
  std::size_t shown_ = 0;
  Duration playhead_{};
  int doublings_ = 0;
  bool paused_ = false;
  std::optional<SeatId> featured_seat_;
  std::string damage_;
  View view_;
};

}  // namespace snakepit::client
