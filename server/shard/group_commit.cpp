#include "server/shard/group_commit.hpp"

#include "server/runtime/invariant.hpp"

namespace snakepit::server {
namespace {

constexpr Duration kLeaseCheckPeriod = Millis(25);
constexpr Duration kLateCommit = Seconds(1);

}  // namespace

void GroupCommit::begin_commit(PendingCommit commit) {
  invariant(!busy(), "one write is in flight at a time");
  pending_ = std::move(commit);
  if (pending_.write.empty()) return finish_commit(CommitEvent::Committed);
  state_ = InFlight{ports_.now()};
  pending_.write.journal.set_rules_version(kRulesVersion);
  ports_.write(std::move(pending_.write));
}

void GroupCommit::on_written(bool committed) {
  const auto* in_flight = std::get_if<InFlight>(&state_);
  if (in_flight == nullptr) return;
  if (committed) {
    state_ = AwaitingLease{in_flight->started};
    return;
  }
  abandon();
  on_event_(CommitEvent::GivenUp);
}

void GroupCommit::poll() {
  auto* awaiting = std::get_if<AwaitingLease>(&state_);
  if (awaiting == nullptr) return;
  const Time now = ports_.now();
  awaiting->next_check = now + kLeaseCheckPeriod;
  if (!ports_.holds_lease()) return;
  const bool late = now - awaiting->started >= kLateCommit;
  state_ = Idle{};
  finish_commit(late ? CommitEvent::CommittedLate : CommitEvent::Committed);
}

Time GroupCommit::next_poll() const {
  const auto* awaiting = std::get_if<AwaitingLease>(&state_);
  return awaiting != nullptr ? awaiting->next_check : Time::max();
}

void GroupCommit::abandon() {
  state_ = Idle{};
  pending_ = {};
}

void GroupCommit::finish_commit(CommitEvent event) {
  invariant(!busy(), "nothing is sent before its write has committed");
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
