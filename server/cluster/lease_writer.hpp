// A node's writing connection to the cluster's store: heartbeats, and commits that are retried until they
// succeed. Any thread may call it. Callbacks run on the store's thread.
#pragma once

#include <deque>

#include "server/runtime/executor.hpp"
#include "server/runtime/metrics.hpp"
#include "server/store/cluster_store.hpp"

namespace snakepit::server {

struct Renewal {
  Epoch epoch = 0;                      // 0 if there is no lease: it was ended, or could not be had.
  std::optional<HeartbeatReply> reply;  // Nothing if the store failed.
  std::optional<std::vector<saved::AdminCommand>> bans;  // With a new lease.
  std::string error;                                     // If there is also a reply, a commit is failing.
};

class LeaseWriter {
 public:
  LeaseWriter(ClusterStore& store, Executor& executor, StoreMetrics& metrics)
      : store_(store), executor_(executor), metrics_(metrics) {}

  // Drops the last lease's commits without calling back. Call it on the store's thread, or before that runs.
  Renewal acquire_now(const NodeName& name);
  void acquire(const NodeName& name, std::function<void(Renewal)> done);
  void renew(Heartbeat heartbeat, std::function<void(Renewal)> done);
  void release(Task done);

  // A commit that fails is tried again at each renewal, and later commits wait for it.
  void commit(Write write, Task committed);

 private:
  std::string commit_waiting();  // Returns the error, if any.

  ClusterStore& store_;
  Executor& executor_;
  StoreMetrics& metrics_;
  Epoch epoch_ = 0;
  std::deque<std::pair<Write, Task>> waiting_;
  Time tidy_at_;
};

}  // namespace snakepit::server
