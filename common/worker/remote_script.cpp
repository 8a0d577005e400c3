#include "common/worker/remote_script.hpp"

#include "common/base/text.hpp"
#include "common/worker/job_messages.hpp"

namespace snakepit::worker {

RemoteScript::RemoteScript(Process& process, const script::ScriptFile& file, std::uint64_t seed,
                           std::stop_token stop)
    : process_(process), stop_(std::move(stop)) {
  *load_.mutable_load()->mutable_script() = to_job(file);
  load_.mutable_load()->set_seed(seed);
}

void RemoteScript::observe(const pb::ServerMessage& message) { append_frame(unsent_frames_, message); }

contest::Decision RemoteScript::move(const contest::Observation& observation) {
  jobs::Request request;
  request.mutable_move()->set_frames(std::exchange(unsent_frames_, {}));
  request.mutable_move()->set_seat(observation.seat);
  return call(request);
}

contest::Decision RemoteScript::call(const jobs::Request& request) {
  constexpr Seconds kLongestTurn{10};  // Twice the sandbox's own limit.
  try {
    return from_job(process_.call(request, kLongestTurn, stop_).decision());
  } catch (const Crashed& crash) {
    return {.fatal_error = printable(load_.load().script().file_name()) + ": " + crash.what()};
  }
}

}  // namespace snakepit::worker
