// Time and threads, as the server is handed them. Tests hand it fakes.
#pragma once

#include <functional>
#include <memory>

#include "common/base/time.hpp"

namespace snakepit::server {

using Task = std::function<void()>;

// Belongs to one executor, and is used only on that thread. Destroying a timer cancels it.
class Timer {
 public:
  virtual ~Timer() = default;

  // Replaces any earlier setting.
  virtual void set(Time time, Task task) = 0;
};

// One thread's event loop.
class Executor {
 public:
  virtual ~Executor() = default;

  // Tasks run in the order that they were posted. Any thread may call post() and now().
  virtual void post(Task task) = 0;
  virtual Time now() const = 0;
  virtual std::unique_ptr<Timer> make_timer() = 0;
  // Blocks the thread, so that input accumulates without waking it. May return sooner.
  virtual void sleep_until(Time /*time*/) {}
};

}  // namespace snakepit::server
