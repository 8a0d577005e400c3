// A node's writing connection to a cluster's store. Any thread may call it; answers come on the store's
// thread.
#pragma once

#include <deque>

#include "server/runtime/executor.hpp"
#include "server/runtime/metrics.hpp"
#include "server/store/cluster_store.hpp"

namespace snakepit::server {

struct Renewal {
  Epoch epoch = 0;                      // 0 if there is no lease: it was ended, or could not be had.
  std::optional<HeartbeatReply> pulse;  // Nothing if the store failed.
  std::optional<std::vector<saved::Order>> bans;  // With a new lease.
  std::string error;                              // With a pulse, a write is stuck.
};

class LeaseWriter {
 public:
  LeaseWriter(ClusterStore& store, Executor& runner, StoreMetrics& metrics)
      : store_(store), runner_(runner), metrics_(metrics) {}

  // Drops the writes of the last lease, unanswered. On the store's thread, or before that runs.
  Renewal enlist_now(const NodeName& name);
  void enlist(const NodeName& name, std::function<void(Renewal)> answer);
  void renew(Heartbeat beat, std::function<void(Renewal)> answer);
  void resign(Task done);

  // One that fails is tried again at each renewal, and later ones wait for it.
  void write(Write write, Task committed);

 private:
  std::string commit_waiting();  // Returns the error, if any.

  ClusterStore& store_;
  Executor& runner_;
  StoreMetrics& metrics_;
  Epoch epoch_ = 0;
  std::deque<std::pair<Write, Task>> waiting_;
  Time tidy_at_;
};

}  // namespace snakepit::server
