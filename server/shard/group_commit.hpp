// Commit, then broadcast. The rooms that fall due together share one write, and their messages are held here
// until it has committed, however long that takes. One write is in flight at a time.
#pragma once

#include <variant>

#include "server/runtime/metrics.hpp"
#include "server/shard/scheduler_ports.hpp"

namespace snakepit::server {

enum class CommitEvent : std::uint8_t {
  Committed,
  CommittedLate,  // So late that players need a countdown before play goes on.
  GivenUp,        // Only at shutdown. Its messages are never sent.
};

// What one pass over the due rooms produced.
struct PendingCommit {
  Write write;
  Outbox outbox;
  std::vector<Time> ticks_due;  // For the lateness metric.
};

class GroupCommit {
 public:
  // `on_event` is called just before a commit's messages are delivered.
  GroupCommit(SchedulerPorts& ports, ShardMetrics& metrics, std::function<void(CommitEvent)> on_event)
      : ports_(ports), metrics_(metrics), on_event_(std::move(on_event)) {}

  // While a commit is unfinished, no other may begin.
  bool busy() const { return !std::holds_alternative<Idle>(state_); }

  // An empty write finishes at once.
  void begin_commit(PendingCommit commit);
  void on_written(bool committed);
  // Finishes a commit that waits for the lease.
  void poll();
  Time next_poll() const;
  // Drops the unfinished commit and its messages.
  void abandon();

 private:
  struct Idle {};
  struct InFlight {
    Time started;
  };
  // The write has committed, but another node may have taken the rooms over meanwhile.
  struct AwaitingLease {
    Time started;
    Time next_check;
  };

  void finish_commit(CommitEvent event);

  SchedulerPorts& ports_;
  ShardMetrics& metrics_;
  std::function<void(CommitEvent)> on_event_;
  std::variant<Idle, InFlight, AwaitingLease> state_;
  PendingCommit pending_;
};

}  // namespace snakepit::server
