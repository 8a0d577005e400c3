// Questions put to threads that may be stuck. Few may be out at once, and none is waited for long.
#pragma once

#include <atomic>
#include <future>
#include <memory>

#include "common/protocol/basics.hpp"
#include "server/http/message.hpp"

namespace snakepit::server::http {

class Errands {
 public:
  Errands(int most, Duration patience) : most_(most), patience_(patience) {}

  // Calls `send` with a function for the answer, and waits for that to be called. Throws Failure.
  template <typename Answer, typename Send>
  Answer run(const Send& send) {
    std::future<Answer> answer;
    {
      const auto errand = std::make_shared<Errand<Answer>>(out_);
      if (errand->place > most_)
        throw Failure(503, "The server is busy or stuck. Try again.", {{"Retry-After", "1"}});
      answer = errand->promise.get_future();
      send([errand](const Answer& value) { errand->promise.set_value(value); });
    }
    try {
      if (answer.wait_for(patience_) == std::future_status::ready) return answer.get();
    } catch (const std::future_error&) {
      throw Failure(503, "The server is stopping.");
    }
    throw Failure(504, "The server did not answer in time. An order may still take effect.");
  }

 private:
  // It counts as out until the other thread lets go of it, however long ago the asker gave up.
  template <typename Answer>
  struct Errand {
    explicit Errand(std::shared_ptr<std::atomic<int>> count) : out(std::move(count)), place(++*out) {}
    ~Errand() { --*out; }

    std::shared_ptr<std::atomic<int>> out;
    int place;
    std::promise<Answer> promise;
  };

  const int most_;
  const Duration patience_;
  const std::shared_ptr<std::atomic<int>> out_ = std::make_shared<std::atomic<int>>(0);
};

}  // namespace snakepit::server::http
