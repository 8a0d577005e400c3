// An Executor on an Asio io_context.
#pragma once

#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <thread>

#include "server/runtime/executor.hpp"

namespace snakepit::server {

class EventLoop final : public Executor {
 public:
  ~EventLoop() override { stop(); }

  asio::io_context& context() { return context_; }

  // Runs the loop on this thread until stop().
  void run() { context_.run(); }
  // Or on a new thread with this name.
  void start_thread(const char* name);
  // Ends the loop after what has been posted, and waits for its thread, if it has one.
  void stop();

  void post(Task task) override;
  Time now() const override { return Clock::now(); }
  std::unique_ptr<Timer> make_timer() override;
  void sleep_until(Time time) override { std::this_thread::sleep_until(time); }

 private:
  asio::io_context context_{1};
  asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
  std::thread thread_;
};

}  // namespace snakepit::server
