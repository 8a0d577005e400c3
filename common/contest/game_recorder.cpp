#include "common/contest/game_recorder.hpp"

#include <fmt/format.h>

#include <ctime>

#include "common/protocol/replay_file.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit::contest {
namespace {

constexpr std::uint32_t kReplayTickMs = 150;
constexpr std::size_t kMaxLogBytes = 256 * 1024;

}  // namespace

void GameRecorder::log(SeatId seat, const std::string& moment, std::string_view line) {
  if (logs_[seat].size() >= kMaxLogBytes) return;
  log_always(seat, moment, line);
  if (logs_[seat].size() >= kMaxLogBytes)
    log_always(seat, moment, "[the rest of this game's output is dropped]");
}

void GameRecorder::log_always(SeatId seat, const std::string& moment, std::string_view line) {
  logs_[seat] += fmt::format("{}: {}\n", moment, line);
  unsaved_output_[seat].append(line).append("\n");
}

void GameRecorder::record(const pb::ServerMessage& message, const View& view) {
  if (!replay_has_space()) return;
  // What a script printed as it loaded waits for the first tick that a viewer shows.
  if (playing_) save_output();
  if (message.has_room()) {
    // With the seed, `ask` can give a script the random numbers that it had.
    pb::ServerMessage seeded = message;
    seeded.mutable_room()->mutable_settings()->set_seed(seed_);
    return append_frame(stream_, seeded);
  }
  append_frame(stream_, message);
  last_tick_ = view.tick;
  playing_ = view.progress.phase != Phase::Idle;
}

void GameRecorder::save_output() {
  for (std::size_t seat = 0; seat < unsaved_output_.size(); ++seat) {
    if (unsaved_output_[seat].empty() || !replay_has_space()) continue;
    pb::ServerMessage message;
    message.mutable_bot_output()->set_seat(static_cast<std::uint32_t>(seat));
    message.mutable_bot_output()->set_text(std::exchange(unsaved_output_[seat], {}));
    append_frame(stream_, message);
  }
}

bool GameRecorder::replay_has_space() const {
  return stream_.size() < kMaxReplayBytes - 3 * kMaxServerFrameBytes;
}

GameRecord GameRecorder::finish(Outcome outcome, const View& view, std::optional<Tick> first_tick) {
  if (!first_tick) return {std::move(outcome), {}, std::move(logs_)};
  save_output();
  pb::ReplayInfo info;
  info.set_room(view.room.name);
  info.set_mode(view.room.mode);
  info.set_round(true);
  info.set_first_tick(*first_tick);
  info.set_last_tick(last_tick_);
  info.set_ended_unix(std::time(nullptr));
  if (const MemberView* winner = outcome.winner ? view.room.member(*outcome.winner) : nullptr) {
    info.set_seat(winner->seat);
    info.set_player(winner->name);
    info.set_score(outcome.sides[winner->seat].score);
  }
  // The room's tick_ms is the deadline for answers, so the replay gets a normal speed instead.
  pb::ServerMessage pace;
  pace.mutable_schedule()->set_tick_ms(kReplayTickMs);
  return {std::move(outcome), replay_start(info) + frame(pace) + stream_, std::move(logs_)};
}

}  // namespace snakepit::contest
