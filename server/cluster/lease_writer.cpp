#include "server/cluster/lease_writer.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"
#include "server/store/store_writer.hpp"

namespace snakepit::server {

constexpr Duration kTidyPeriod = Seconds(1);

Renewal LeaseWriter::acquire_now(const NodeName& name) {
  waiting_.clear();
  try {
    epoch_ = store_.acquire_lease(name).value_or(0);
    if (epoch_ == 0)
      return {.error = fmt::format("another node has the id {}; give each its own --node-id", name.id)};
    return {epoch_, store_.renew_lease({}), store_.bans()};
  } catch (const StoreError& error) {
    return {.error = error.what()};
  }
}

void LeaseWriter::acquire(const NodeName& name, std::function<void(Renewal)> done) {
  executor_.post([this, name, done = std::move(done)] { done(acquire_now(name)); });
}

void LeaseWriter::renew(Heartbeat heartbeat, std::function<void(Renewal)> done) {
  executor_.post([this, heartbeat = std::move(heartbeat), done = std::move(done)] {
    try {
      // A commit may be blocked by a frozen node's locks, which only a heartbeat can end.
      std::string stuck = commit_waiting();
      done({.epoch = epoch_, .reply = store_.renew_lease(heartbeat), .error = std::move(stuck)});
    } catch (const LeaseLost& error) {
      return done({.error = error.what()});
    } catch (const StoreError& error) {
      return done({.epoch = epoch_, .error = error.what()});
    }
    if (executor_.now() < tidy_at_) return;
    tidy_at_ = executor_.now() + kTidyPeriod;
    try {
      store_.tidy();
    } catch (const StoreError& error) {
      spdlog::debug("cannot tidy the store: {}", printable(error.what()));
    }
  });
}

void LeaseWriter::release(Task done) {
  executor_.post([this, done = std::move(done)] {
    waiting_.clear();
    try {
      store_.release_lease();
    } catch (const StoreError& error) {
      spdlog::warn("cannot give up the lease, so others must wait for it to end: {}",
                   printable(error.what()));
    }
    done();
  });
}

void LeaseWriter::commit(Write write, Task committed) {
  executor_.post([this, write = std::move(write), committed = std::move(committed)]() mutable {
    waiting_.emplace_back(std::move(write), std::move(committed));
    if (waiting_.size() == 1) commit_waiting();
  });
}

std::string LeaseWriter::commit_waiting() {
  try {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      timed_commit(store_, waiting_.front().first, executor_, metrics_);
      waiting_.front().second();
    }
    return {};
  } catch (const StoreError& error) {
    return error.what();
  }
}

}  // namespace snakepit::server
