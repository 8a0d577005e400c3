// Invariants that the server checks in the simulator's runs, where a seed reproduces a failure.
#pragma once

#include <stdexcept>
#include <string>

namespace snakepit::server {

// The simulator sets it before any thread starts. A real server skips the checks.
inline bool checks_invariants = false;

inline void invariant(bool holds, const char* what) {
  if (!holds && checks_invariants) throw std::logic_error(std::string("invariant broken: ") + what);
}

}  // namespace snakepit::server
