// A thread with an io_context of its own.
#pragma once

#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <optional>
#include <thread>

#include "server/runtime/executor.hpp"

namespace snakepit::server {

class EventThread final : public Executor {
 public:
  ~EventThread() override { stop(); }

  asio::io_context& context() { return context_; }

  void start(const char* name) {
    thread_ = std::thread([this] { context_.run(); });
    pthread_setname_np(thread_.native_handle(), name);
  }

  // Runs what has been posted, and then ends the thread.
  void stop() {
    post([this] { context_.stop(); });
    if (thread_.joinable()) thread_.join();
  }

  void post(Task task) override { asio::post(context_, std::move(task)); }
  Time now() const override { return Clock::now(); }

  void doze_until(Time time) override { std::this_thread::sleep_until(time); }

  void set_timer(Time time, Task task) override {
    if (!timer_) timer_.emplace(context_);
    if (timer_set_ && time == timer_->expiry()) return;
    timer_set_ = true;
    timer_->expires_at(time);
    timer_->async_wait([this, task = std::move(task)](std::error_code cancelled) {
      if (cancelled) return;
      timer_set_ = false;
      task();
    });
  }

 private:
  asio::io_context context_{1};
  asio::executor_work_guard<asio::io_context::executor_type> work_{context_.get_executor()};
  // Made on first use: a context with no timer or socket sleeps on a futex, which is cheaper than epoll.
  std::optional<asio::steady_timer> timer_;
  bool timer_set_ = false;
  std::thread thread_;
};

}  // namespace snakepit::server
