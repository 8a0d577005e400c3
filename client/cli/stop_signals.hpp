// The signals that ask a long-running command to finish and report.
#pragma once

#include <csignal>

#include "client/net/loop.hpp"

namespace snakepit::client {

// SIGINT, SIGTERM and SIGHUP, but not SIGHUP if it is ignored, as under nohup.
inline void on_stop_signals(Loop& loop, const std::function<void(int)>& action) {
  loop.on_signals({SIGINT, SIGTERM}, action);
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) loop.on_signals({SIGHUP}, action);
}

}  // namespace snakepit::client
