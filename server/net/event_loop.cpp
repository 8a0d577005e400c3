#include "server/net/event_loop.hpp"

#include <asio/post.hpp>
#include <asio/steady_timer.hpp>

namespace snakepit::server {
namespace {

class AsioTimer final : public Timer {
 public:
  explicit AsioTimer(asio::io_context& context) : timer_(context) {}

  void set(Time time, Task task) override {
    *task_ = std::move(task);
    timer_.expires_at(time);
    timer_.async_wait([this, weak_task = std::weak_ptr(task_)](std::error_code cancelled) {
      // A wait that had already finished when the timer was set again, or destroyed, reports no error.
      const std::shared_ptr<Task> due = cancelled ? nullptr : weak_task.lock();
      if (due && *due && timer_.expiry() <= Clock::now()) std::exchange(*due, nullptr)();
    });
  }

 private:
  asio::steady_timer timer_;
  std::shared_ptr<Task> task_ = std::make_shared<Task>();
};

}  // namespace

void EventLoop::start_thread(const char* name) {
  thread_ = std::thread([this] { run(); });
  pthread_setname_np(thread_.native_handle(), name);
}

void EventLoop::stop() {
  post([this] { context_.stop(); });
  if (thread_.joinable()) thread_.join();
}

void EventLoop::post(Task task) { asio::post(context_, std::move(task)); }

std::unique_ptr<Timer> EventLoop::make_timer() { return std::make_unique<AsioTimer>(context_); }

}  // namespace snakepit::server
