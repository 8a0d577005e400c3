// The event loop that a client's connections and timers run on. It keeps Asio out of the headers.
#pragma once

#include <functional>
#include <initializer_list>
#include <memory>

#include "common/protocol/basics.hpp"

namespace asio {
class io_context;
}

namespace snakepit::client {

class Loop {
 public:
  Loop();
  ~Loop();

  // Runs what is ready. It never blocks.
  void poll();
  // Blocks until something has run or `limit` has passed, then polls.
  void wait(Duration limit);
  // Runs until stop().
  void run();
  void stop();

  void after(Duration delay, std::function<void()> action);
  // The one call that is safe from another thread.
  void post(std::function<void()> action);
  // Makes wait() return whenever more arrives on the descriptor, which stays the caller's and stays blocking.
  void wake_on_input(int descriptor);
  // Runs `action` on the loop for each of these signals that arrives.
  void on_signals(std::initializer_list<int> signals, std::function<void(int)> action);

  asio::io_context& context();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace snakepit::client
