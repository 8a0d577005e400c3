// A script in a worker, for a game that is played elsewhere.
#pragma once

#include "common/contest/controller.hpp"
#include "common/worker/process.hpp"

namespace snakepit::worker {

// It has the process to itself. If that crashes, the script has a fatal error. It throws Process's other
// errors.
class RemoteScript final : public contest::Controller {
 public:
  RemoteScript(Process& process, const script::ScriptFile& file, std::uint64_t seed, std::stop_token stop);

  contest::Decision start() override { return call(load_); }
  void observe(const pb::ServerMessage& message) override;
  contest::Decision move(const contest::Observation& observation) override;

 private:
  contest::Decision call(const jobs::Request& request);

  Process& process_;
  std::stop_token stop_;
  jobs::Request load_;
  std::string unsent_frames_;
};

}  // namespace snakepit::worker
