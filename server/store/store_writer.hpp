// What a single host writes to its store: on a thread of its own, answering later, and never throwing.
#pragma once

#include "server/runtime/executor.hpp"
#include "server/runtime/metrics.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

// Throws as the store does.
void timed_commit(Store& store, const Write& write, const Executor& clock, StoreMetrics& metrics);

// Any thread may call it. Answers are called on the store's thread.
class StoreWriter {
 public:
  // With no store there is nothing to write.
  StoreWriter(Store* store, Executor& runner, StoreMetrics& metrics)
      : store_(store), runner_(runner), metrics_(metrics) {}

  bool stores() const { return store_ != nullptr; }

  // The error is empty if it was committed.
  void write(Write write, std::function<void(std::string error)> answer);
  // It is committed before, or with, any later write.
  void keep(Claim claim);
  void tidy();
  // Whether it changed the store, or nothing if the store failed.
  void obey(saved::Order order, std::function<void(std::optional<bool>)> answer);

 private:
  std::string commit_claims();
  std::string commit(Write& write);

  Store* store_;
  Executor& runner_;
  StoreMetrics& metrics_;
  std::vector<Claim> unwritten_claims_;
};

}  // namespace snakepit::server
