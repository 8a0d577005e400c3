// For the few threads that may wait for another.
#pragma once

#include <future>

#include "server/runtime/executor.hpp"

namespace snakepit::server {

// Returns what `body` returns on that other thread, or throws what it throws.
template <typename Body>
auto run_on(Executor& thread, Body body) {
  const auto task = std::make_shared<std::packaged_task<decltype(body())()>>(std::move(body));
  auto result = task->get_future();
  thread.post([task] { (*task)(); });
  return result.get();
}

}  // namespace snakepit::server
