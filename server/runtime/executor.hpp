// Time, threads and transport, as the server is handed them. Tests hand it fakes.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/protocol/basics.hpp"

namespace snakepit::server {

using Task = std::function<void()>;

// One thread's event loop.
class Executor {
 public:
  virtual ~Executor() = default;

  // Tasks run in the order that they were posted. Only this may be called from another thread.
  virtual void post(Task task) = 0;
  virtual Time now() const = 0;
  // The thread's one timer: this replaces what it was set to.
  virtual void set_timer(Time time, Task task) = 0;
  // Lets input gather, without waking for it, until this time. It may return sooner.
  virtual void doze_until(Time /*time*/) {}
};

// One connection. None of these calls back before it returns.
class Transport {
 public:
  virtual ~Transport() = default;

  virtual void send(std::string_view bytes) = 0;
  // Bytes that send() has taken and the system has not.
  virtual std::size_t backlog() const = 0;
  // Gives the backlog a moment to leave. There are no more calls to the ClientSession after this.
  virtual void close() = 0;
  virtual std::string peer() const = 0;
};

}  // namespace snakepit::server
