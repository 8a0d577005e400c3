#include "server/cluster/lease_writer.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"
#include "server/store/store_writer.hpp"

namespace snakepit::server {

constexpr Duration kTidyPeriod = Seconds(1);

Renewal LeaseWriter::enlist_now(const NodeName& name) {
  waiting_.clear();
  try {
    epoch_ = store_.enlist(name).value_or(0);
    if (epoch_ == 0)
      return {.error = fmt::format("another node has the id {}; give each its own --node-id", name.id)};
    return {epoch_, store_.beat({}), store_.bans()};
  } catch (const StoreError& error) {
    return {.error = error.what()};
  }
}

void LeaseWriter::enlist(const NodeName& name, std::function<void(Renewal)> answer) {
  runner_.post([this, name, answer = std::move(answer)] { answer(enlist_now(name)); });
}

void LeaseWriter::renew(Heartbeat beat, std::function<void(Renewal)> answer) {
  runner_.post([this, beat = std::move(beat), answer = std::move(answer)] {
    try {
      // A write may be stuck on a frozen node's locks, and it is the beat that ends those.
      std::string stuck = commit_waiting();
      answer({.epoch = epoch_, .pulse = store_.beat(beat), .error = std::move(stuck)});
    } catch (const LeaseLost& error) {
      return answer({.error = error.what()});
    } catch (const StoreError& error) {
      return answer({.epoch = epoch_, .error = error.what()});
    }
    if (runner_.now() < tidy_at_) return;
    tidy_at_ = runner_.now() + kTidyPeriod;
    try {
      store_.tidy();
    } catch (const StoreError& error) {
      spdlog::debug("cannot tidy the store: {}", printable(error.what()));
    }
  });
}

void LeaseWriter::resign(Task done) {
  runner_.post([this, done = std::move(done)] {
    waiting_.clear();
    try {
      store_.resign();
    } catch (const StoreError& error) {
      spdlog::warn("cannot give up the lease, so others must wait for it to end: {}",
                   printable(error.what()));
    }
    done();
  });
}

void LeaseWriter::write(Write write, Task committed) {
  runner_.post([this, write = std::move(write), committed = std::move(committed)]() mutable {
    waiting_.emplace_back(std::move(write), std::move(committed));
    if (waiting_.size() == 1) commit_waiting();
  });
}

std::string LeaseWriter::commit_waiting() {
  try {
    for (; !waiting_.empty(); waiting_.pop_front()) {
      timed_commit(store_, waiting_.front().first, runner_, metrics_);
      waiting_.front().second();
    }
    return {};
  } catch (const StoreError& error) {
    return error.what();
  }
}

}  // namespace snakepit::server
