// The store as the rest of the server sees it: on a thread of its own, answering later, and never throwing.
#pragma once

#include "server/lobby/ports.hpp"
#include "server/store/store.hpp"
#include "snakepit/v1/wire.pb.h"

namespace snakepit {

// Any thread may call it. Answers are called on the store's thread.
class Archive {
 public:
  // With no store there is nothing to write, and every question has an empty answer.
  Archive(Store* store, Runner& runner) : store_(store), runner_(runner) {}

  bool stores() const { return store_ != nullptr; }

  // The error is empty if it was committed.
  void write(Write write, std::function<void(std::string error)> answer);
  // It is committed before, or with, any later write.
  void keep(Claim claim);
  void tidy();
  // For a leaderboard or a replay. The answer is a frame.
  void ask(const pb::ClientMessage& question, std::string asker,
           std::function<void(std::string frame)> answer);

 private:
  void commit_claims();
  std::string commit(Write& write);
  std::string answer_to(const pb::ClientMessage& question, const std::string& asker);

  Store* store_;
  Runner& runner_;
  std::vector<Claim> unwritten_claims_;
};

}  // namespace snakepit
