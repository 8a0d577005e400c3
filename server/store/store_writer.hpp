// Writes to the store on the store's thread, and reports failures instead of throwing.
#pragma once

#include "server/runtime/executor.hpp"
#include "server/runtime/metrics.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

// The error is empty if the write was committed.
using CommitCallback = std::function<void(std::string error)>;

// Commits, and records the time or the failure. Throws as the store does.
void timed_commit(Store& store, const Write& write, const Executor& clock, StoreMetrics& metrics);

// Any thread may call it. Callbacks run on the store's thread.
class StoreWriter {
 public:
  // `store` is null with --no-store.
  StoreWriter(Store* store, Executor& executor, StoreMetrics& metrics)
      : store_(store), executor_(executor), metrics_(metrics) {}

  void commit(Write write, CommitCallback done);
  // The claim is committed before, or with, any later write.
  void save_claim(Claim claim);
  void tidy();
  // Reports whether the command changed the store, or nothing if the store failed.
  void apply(saved::AdminCommand command, std::function<void(std::optional<bool>)> done);

 private:
  std::string commit_claims();
  std::string commit_with_claims(Write& write);

  Store* store_;
  Executor& executor_;
  StoreMetrics& metrics_;
  std::vector<Claim> unwritten_claims_;
};

}  // namespace snakepit::server
