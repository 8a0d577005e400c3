// Cuts off a blocking call that outlasts its deadline. A call that ends in time does not wake the thread.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "common/base/time.hpp"

namespace snakepit::client::bot {

class Watchdog {
 public:
  Watchdog() : thread_([this] { watch(); }) {}
  ~Watchdog() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    changed_.notify_one();
    thread_.join();
  }

  // From the deadline until disarm(), calls `cut_off` every few milliseconds on another thread.
  void arm(Time deadline, std::function<void()> cut_off) {
    const std::lock_guard lock(mutex_);
    deadline_ = deadline;
    cut_off_ = std::move(cut_off);
    if (deadline < wakes_at_) changed_.notify_one();
  }

  void disarm() {
    const std::lock_guard lock(mutex_);
    cut_off_ = nullptr;
  }

 private:
  void watch() {
    std::unique_lock lock(mutex_);
    while (!closing_) {
      const Time now = Clock::now();
      const bool overdue = cut_off_ && now >= deadline_;
      if (overdue) cut_off_();
      wakes_at_ = overdue ? now + Millis(10) : now < deadline_ ? deadline_ : now + Seconds(3600);
      changed_.wait_until(lock, wakes_at_);
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  Time deadline_;
  Time wakes_at_;
  std::function<void()> cut_off_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace snakepit::client::bot
