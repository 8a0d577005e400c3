#include "client/net/loop.hpp"

#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

#include <fcntl.h>

#include "common/net/polled_socket.hpp"

namespace snakepit::client {

struct Loop::State {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> work{context.get_executor()};
  asio::signal_set signals{context};
  std::function<void(int)> on_signal;
  asio::posix::stream_descriptor input{context};
  bool awaiting_input = false;

  void await_signal() {
    signals.async_wait([this](std::error_code error, int signal) {
      if (error) return;
      await_signal();
      on_signal(signal);
    });
  }

  void await_input() {
    if (!input.is_open() || std::exchange(awaiting_input, true)) return;
    // Asio makes the descriptor non-blocking, which a terminal shares with the shell and with its own output.
    const int flags = fcntl(input.native_handle(), F_GETFL);
    input.async_wait(asio::posix::descriptor_base::wait_read,
                     [this](std::error_code) { awaiting_input = false; });
    fcntl(input.native_handle(), F_SETFL, flags);
  }
};

Loop::Loop() : state_(std::make_unique<State>()) { PolledSocket::prepare(context()); }

Loop::~Loop() {
  if (state_->input.is_open()) state_->input.release();
}

void Loop::poll() {
  context().restart();
  context().poll();
}

void Loop::wait(Duration limit) {
  state_->await_input();
  context().restart();
  context().run_one_for(limit);
  poll();
}

void Loop::run() {
  context().restart();
  context().run();
}

void Loop::stop() { context().stop(); }

void Loop::after(Duration delay, std::function<void()> action) {
  auto timer = std::make_shared<asio::steady_timer>(context(), delay);
  timer->async_wait([timer, action = std::move(action)](std::error_code error) {
    if (!error) action();
  });
}

void Loop::post(std::function<void()> action) { asio::post(context(), std::move(action)); }

void Loop::wake_on_input(int descriptor) { state_->input.assign(descriptor); }

void Loop::on_signals(std::initializer_list<int> signals, std::function<void(int)> action) {
  for (const int signal : signals) state_->signals.add(signal);
  if (!std::exchange(state_->on_signal, std::move(action))) state_->await_signal();
}

asio::io_context& Loop::context() { return state_->context; }

}  // namespace snakepit::client
