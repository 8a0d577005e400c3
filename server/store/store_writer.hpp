// Writes to the store on the store's thread, in order, and tries again while the store fails.
#pragma once

#include <atomic>
#include <deque>

#include "server/runtime/executor.hpp"
#include "server/runtime/metrics.hpp"
#include "server/store/store.hpp"

namespace snakepit::server {

// `committed` is false only at shutdown, when the write is given up.
using CommitCallback = std::function<void(bool committed)>;

// Commits, and records the time or the failure. Throws as the store does.
void timed_commit(Store& store, const Write& write, const Executor& clock, StoreMetrics& metrics);

// Any thread may call it. Callbacks run on the store's thread.
class StoreWriter {
 public:
  // `store` is null with --no-store.
  StoreWriter(Store* store, Executor& executor, StoreMetrics& metrics)
      : store_(store), executor_(executor), metrics_(metrics), retry_timer_(executor.make_timer()) {}

  void commit(Write write, CommitCallback done);
  // Reports whether the command changed the store, or nothing if the first try failed. If `on_saved_later` is
  // set, it is then tried until it succeeds.
  void apply(saved::AdminCommand command, Task on_saved_later, std::function<void(std::optional<bool>)> done);
  void tidy();

  // Whether a commit has been waiting for so long that players should be told.
  bool stalled(Time now) const;
  // For shutdown: from now on, a write that fails is given up.
  void stop_retrying();

 private:
  struct Job {
    Task attempt;  // Throws StoreError.
    Task give_up;
  };

  void run_jobs();

  Store* store_;
  Executor& executor_;
  StoreMetrics& metrics_;
  std::atomic<int> commits_waiting_ = 0;
  std::atomic<Time> last_progress_;

  // Only the store's thread uses these.
  std::unique_ptr<Timer> retry_timer_;
  std::deque<Job> jobs_;
  bool failing_ = false;
  bool retries_ = true;
};

}  // namespace snakepit::server
