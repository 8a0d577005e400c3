// Requests that another thread answers. That thread may be stuck, so only a few may be outstanding, and none
// is waited for long. All calls are on the executor's thread.
#pragma once

#include "server/net/http_message.hpp"
#include "server/runtime/executor.hpp"

namespace snakepit::server::http {

class BoundedCalls {
 public:
  BoundedCalls(Executor& executor, std::size_t max_calls, Duration timeout)
      : executor_(executor), max_calls_(max_calls), timeout_(timeout) {}

  // Any thread may call this, once. The function that it is given runs on the executor's thread.
  using Finish = std::function<void(std::function<Reply()>)>;

  // `respond` gets the reply, or an error if that is late or the Finish is destroyed uncalled. Throws Failure
  // if too many calls are outstanding.
  Finish start(Respond respond);

 private:
  struct Call {
    Respond
        respond;  // Empty after the timeout. The call stays outstanding until the other thread lets go of it.
    std::unique_ptr<Timer> timer;
  };
  using Calls = std::map<std::uint64_t, Call>;
  class Completion;

  Executor& executor_;
  std::size_t max_calls_;
  Duration timeout_;
  std::uint64_t next_id_ = 0;
  std::shared_ptr<Calls> calls_ = std::make_shared<Calls>();
};

}  // namespace snakepit::server::http
