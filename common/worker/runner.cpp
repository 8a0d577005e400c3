#include "common/worker/runner.hpp"

#include <algorithm>

#include "common/worker/job_messages.hpp"
#include "common/worker/remote_script.hpp"

namespace snakepit::worker {

std::optional<contest::GameRecord> Runner::play(const contest::Contest& plan, const contest::Pairing& pairing,
                                                const std::stop_token& stop) {
  const auto fits_in_a_worker = [&](std::size_t entry) {
    return plan.entries[entry].script != nullptr || !plan.entries[entry].built_in.empty();
  };
  try {
    if (plan.host || !std::all_of(pairing.entries.begin(), pairing.entries.end(), fits_in_a_worker))
      return play_by_moves(plan, pairing, stop);
    if (std::optional<contest::GameRecord> record = play_whole(plan, pairing, stop)) return record;
    // With a process for each script, it shows which one crashes.
    std::optional<contest::GameRecord> record = play_by_moves(plan, pairing, stop);
    processes_.clear();
    return record;
  } catch (const Killed&) {
    if (stop.stop_requested()) return std::nullopt;
    throw;
  }
}

Process& Runner::process(std::size_t index) {
  while (processes_.size() <= index) processes_.emplace_back(launch_);
  processes_[index].start();
  return processes_[index];
}

// Nothing if the worker crashes.
std::optional<contest::GameRecord> Runner::play_whole(const contest::Contest& plan,
                                                      const contest::Pairing& pairing,
                                                      const std::stop_token& stop) {
  jobs::Request request;
  jobs::Game& game = *request.mutable_play();
  *game.mutable_settings() = plan.settings;
  game.set_room_prefix(plan.room_prefix);
  game.set_number(pairing.number);
  game.set_seed(pairing.seed);
  game.set_max_ticks(plan.max_ticks);
  for (const std::size_t entry : pairing.entries) {
    jobs::Game::Seat& seat = *game.add_seats();
    seat.set_name(plan.player_names[entry]);
    seat.set_built_in(plan.entries[entry].built_in);
    if (plan.entries[entry].script) *seat.mutable_script() = to_job(*plan.entries[entry].script);
  }
  // Twice what the sandbox allows each script.
  const Seconds allowed = game.seats_size() * Seconds(10 + plan.max_ticks / 10);
  try {
    return from_job(std::move(*process().call(request, allowed, stop).mutable_record()),
                    pairing.entries.size());
  } catch (const Crashed&) {
    return std::nullopt;
  }
}

std::optional<contest::GameRecord> Runner::play_by_moves(const contest::Contest& plan,
                                                         const contest::Pairing& pairing,
                                                         const std::stop_token& stop) {
  contest::Contest remote = plan;
  std::size_t used = 0;
  for (contest::BotType& entry : remote.entries) {
    if (!entry.script) continue;
    entry.make = [&, script = entry.script](std::uint64_t seed) {
      return std::make_unique<RemoteScript>(process(used++), *script, seed, stop);
    };
  }
  return contest::play_game(remote, pairing, stop);
}

}  // namespace snakepit::worker
