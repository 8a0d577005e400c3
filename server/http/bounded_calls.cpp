#include "server/http/bounded_calls.hpp"

#include <utility>

#include "server/http/json.hpp"

namespace snakepit::server::http {

// Ends one call, from any thread.
class BoundedCalls::Completion {
 public:
  Completion(Executor& executor, std::weak_ptr<Calls> calls, std::uint64_t id)
      : executor_(executor), calls_(std::move(calls)), id_(id) {}
  Completion(const Completion&) = delete;
  ~Completion() {
    if (!calls_.expired()) complete([] { return error_reply(503, "The server is stopping."); });
  }

  void complete(std::function<Reply()> reply) {
    executor_.post([weak_calls = std::exchange(calls_, {}), id = id_, reply = std::move(reply)] {
      const std::shared_ptr<Calls> calls = weak_calls.lock();
      if (!calls) return;
      if (const Respond respond = std::move(calls->extract(id).mapped().respond)) respond(reply());
    });
  }

 private:
  Executor& executor_;
  std::weak_ptr<Calls> calls_;
  std::uint64_t id_;
};

BoundedCalls::Finish BoundedCalls::start(Respond respond) {
  if (calls_->size() >= max_calls_)
    throw Failure(503, "The server is busy or stuck. Try again.", {{"Retry-After", "1"}});
  const std::uint64_t id = next_id_++;
  Call& call = (*calls_)[id] = {std::move(respond), executor_.make_timer()};
  call.timer->set(executor_.now() + timeout_, [&call] {
    std::exchange(call.respond, nullptr)(
        error_reply(504, "The server did not answer in time. The command may still take effect."));
  });
  return [completion = std::make_shared<Completion>(executor_, calls_, id)](std::function<Reply()> reply) {
    completion->complete(std::move(reply));
  };
}

}  // namespace snakepit::server::http
