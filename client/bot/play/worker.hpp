// A thread that does jobs in the order that they are given.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace snakepit::client::bot {

class Worker {
 public:
  Worker() : thread_([this] { work(); }) {}

  // Waits for the queued jobs.
  ~Worker() {
    post(nullptr);
    thread_.join();
  }

  void post(std::function<void()> job) {
    {
      const std::lock_guard lock(mutex_);
      jobs_.push_back(std::move(job));
    }
    posted_.notify_one();
  }

 private:
  void work() {
    while (const std::function<void()> job = take()) job();
  }

  std::function<void()> take() {
    std::unique_lock lock(mutex_);
    posted_.wait(lock, [this] { return !jobs_.empty(); });
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    return job;
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> jobs_;
  std::thread thread_;
};

}  // namespace snakepit::client::bot
