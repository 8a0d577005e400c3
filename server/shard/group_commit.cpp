#include "server/shard/group_commit.hpp"

#include <spdlog/spdlog.h>

namespace snakepit::server {
namespace {

constexpr Duration kWriteTimeout = Millis(500);
constexpr Duration kRecheckDelay = Millis(25);
constexpr Duration kStoreProbePeriod = Seconds(1);
constexpr Duration kLateCommit = Seconds(1);

}  // namespace

void GroupCommit::begin_commit(PendingCommit commit) {
  pending_ = std::move(commit);
  // At a single server's shutdown, even an empty write carries the names that are still unsaved.
  if (pending_.write.empty() && !(pending_.at_shutdown && policy_ == CommitPolicy::PlayOnUnsaved))
    return finish_commit(store_failing() ? CommitEvent::Skipped : CommitEvent::Committed);
  if (is<Probing>()) ++stale_answers_;
  const Time now = ports_.now();
  // In a cluster a write is retried until it commits, and the rooms wait however long that takes.
  const bool no_timeout = policy_ == CommitPolicy::WaitForLease || pending_.at_shutdown;
  state_ = InFlight{now, no_timeout ? Time::max() : now + kWriteTimeout};
  pending_.write.journal.set_rules_version(kRulesVersion);
  ports_.write(std::move(pending_.write));
}

void GroupCommit::on_written(const std::string& error) {
  if (stale_answers_ > 0) {
    --stale_answers_;
  } else if (const auto* in_flight = std::get_if<InFlight>(&state_)) {
    if (policy_ == CommitPolicy::WaitForLease) {
      state_ = AwaitingLease{in_flight->started};
    } else if (error.empty()) {
      state_ = Idle{};
      finish_commit(CommitEvent::Committed);
    } else {
      fail(error);
    }
  } else if (const auto* probing = std::get_if<Probing>(&state_)) {
    if (!error.empty() || ports_.now() >= probing->started + kWriteTimeout) {
      state_ = Degraded{probing->started + kStoreProbePeriod};
      return;
    }
    spdlog::info("the store works again; saving every room afresh");
    metrics_.store_failing = false;
    state_ = Idle{};
    on_event_(CommitEvent::StoreRecovered);
  }
}

void GroupCommit::poll() {
  const Time now = ports_.now();
  if (auto* in_flight = std::get_if<InFlight>(&state_)) {
    if (now < in_flight->times_out) return;
    // If the whole process was stalled, the answer is about to arrive.
    in_flight->times_out = now + kRecheckDelay;
    if (!std::exchange(in_flight->overdue, true)) return;
    ++stale_answers_;
    fail("a write has taken over 500 ms");
  } else if (auto* awaiting = std::get_if<AwaitingLease>(&state_)) {
    awaiting->next_check = now + kRecheckDelay;
    if (!ports_.holds_lease()) return;
    const bool late = now - awaiting->started >= kLateCommit;
    state_ = Idle{};
    finish_commit(late ? CommitEvent::CommittedLate : CommitEvent::Committed);
  } else if (is<Degraded>() && now >= next_poll()) {
    state_ = Probing{now};
    ports_.write({.probe = true});
  }
}

Time GroupCommit::next_poll() const {
  if (const auto* in_flight = std::get_if<InFlight>(&state_)) return in_flight->times_out;
  if (const auto* awaiting = std::get_if<AwaitingLease>(&state_)) return awaiting->next_check;
  const auto* degraded = std::get_if<Degraded>(&state_);
  return degraded != nullptr && stale_answers_ == 0 ? degraded->next_probe : Time::max();
}

void GroupCommit::abandon() {
  state_ = Idle{};
  pending_ = {};
  stale_answers_ = 0;
}

void GroupCommit::fail(const std::string& why) {
  spdlog::error("the store is failing ({}); {}", why,
                pending_.at_shutdown ? "the last save is lost" : "play goes on unsaved");
  metrics_.store_failing = true;
  state_ = Degraded{ports_.now() + kStoreProbePeriod};
  finish_commit(CommitEvent::StoreFailed);
}

void GroupCommit::finish_commit(CommitEvent event) {
  PendingCommit commit = std::move(pending_);
  on_event_(event);
  const Time now = ports_.now();
  for (const Time due : commit.ticks_due) metrics_.tick_lateness.add(now - due);
  std::uint32_t thread = 0;
  for (Batch& batch : commit.outbox.batches()) {
    if (!batch.deliveries.empty()) ports_.deliver(thread, std::move(batch));
    ++thread;
  }
}

}  // namespace snakepit::server
