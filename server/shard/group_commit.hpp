// Commit, then broadcast. The rooms that fall due together share one write, and their messages are held here
// until it has committed. One write is in flight at a time.
#pragma once

#include <functional>
#include <variant>

#include "server/room/saving/persistence.hpp"
#include "server/runtime/metrics.hpp"
#include "server/shard/scheduler_ports.hpp"

namespace snakepit::server {

enum class CommitEvent : std::uint8_t {
  Committed,
  CommittedLate,   // So late that players need a countdown before play goes on.
  Skipped,         // The store is still failing, so nothing was written.
  StoreFailed,     // The write failed or timed out. Rooms play on unsaved.
  StoreRecovered,  // The only event that does not end a commit.
};

// What one pass over the due rooms produced.
struct PendingCommit {
  Write write;
  Outbox outbox;
  std::vector<Time> ticks_due;  // For the lateness metric.
  bool at_shutdown = false;     // Nobody is waiting to play, so the write does not time out.
};

class GroupCommit {
 public:
  // `on_event` is called just before a commit's messages are delivered.
  GroupCommit(SchedulerPorts& ports, CommitPolicy policy, ShardMetrics& metrics,
              std::function<void(CommitEvent)> on_event)
      : ports_(ports), policy_(policy), metrics_(metrics), on_event_(std::move(on_event)) {}

  // While a commit is unfinished, no other may begin.
  bool busy() const { return is<InFlight>() || is<AwaitingLease>(); }
  bool store_failing() const { return is<Degraded>() || is<Probing>(); }
  bool saving() const { return policy_ != CommitPolicy::NoStore && !store_failing(); }

  // An empty write finishes at once.
  void begin_commit(PendingCommit commit);
  // The store's answer to a write. `error` is empty if it committed.
  void on_written(const std::string& error);
  // Checks timeouts and the lease, and probes a failing store.
  void poll();
  Time next_poll() const;
  // Drops the unfinished commit and its messages.
  void abandon();

 private:
  struct Idle {};
  struct InFlight {
    Time started;
    Time times_out;
    bool overdue = false;  // It has timed out once, and has a short extension.
  };
  // The write has committed, but another node may have taken the rooms over meanwhile.
  struct AwaitingLease {
    Time started;
    Time next_check;
  };
  struct Degraded {
    Time next_probe;
  };
  struct Probing {
    Time started;
  };

  template <typename State>
  bool is() const {
    return std::holds_alternative<State>(state_);
  }
  void fail(const std::string& why);
  void finish_commit(CommitEvent event);

  SchedulerPorts& ports_;
  CommitPolicy policy_;
  ShardMetrics& metrics_;
  std::function<void(CommitEvent)> on_event_;
  std::variant<Idle, InFlight, AwaitingLease, Degraded, Probing> state_;
  PendingCommit pending_;
  int stale_answers_ = 0;  // Still to come, for writes that are no longer waited for.
};

}  // namespace snakepit::server
