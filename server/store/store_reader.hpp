// Questions for the store, asked on its thread. Any thread may call it.
#pragma once

#include "server/runtime/executor.hpp"
#include "server/session/admission.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

using Answer = std::function<void(const pb::ServerMessage&)>;

class StoreReader {
 public:
  // With no store every question has an empty answer.
  StoreReader(Store* store, Executor& runner, Admission& gate)
      : store_(store), runner_(runner), gate_(gate) {}

  // For a leaderboard or a replay.
  void ask(const pb::ClientMessage& question, std::string asker, Answer answer);
  // For anything else that a client waits for. `read` may throw StoreError.
  void ask(std::function<void(pb::ServerMessage&)> read, Answer answer);

  // Runs `read`, which may throw StoreError, and then `done`.
  void consult(Task read, std::function<void(bool worked)> done);

  // So many wait that no Hello or Join should be added to them.
  bool swamped() const;
  int failures_in_a_row() const { return failures_in_a_row_; }

 private:
  bool attempt(const Task& read);
  void answer_to(const pb::ClientMessage& question, const std::string& asker, pb::ServerMessage& message);

  Store* store_;
  Executor& runner_;
  Admission& gate_;
  std::atomic<int> questions_out_ = 0;
  std::atomic<int> consults_out_ = 0;
  std::atomic<int> failures_in_a_row_ = 0;
  Time resting_until_;
};

}  // namespace snakepit::server
