#include "server/store/store_writer.hpp"

#include <spdlog/spdlog.h>

#include "common/base/text.hpp"

namespace snakepit::server {

void timed_commit(Store& store, const Write& write, const Executor& clock, StoreMetrics& metrics) {
  constexpr Millis kSlowCommit{5};
  const Time start = clock.now();
  try {
    store.commit(write);
  } catch (const StoreError&) {
    metrics.commits_failed.add();
    throw;
  }
  const Duration took = clock.now() - start;
  metrics.commit_time.add(took);
  if (took >= kSlowCommit)
    spdlog::debug("a commit took {} ms", std::chrono::duration_cast<Millis>(took).count());
}

void StoreWriter::write(Write write, std::function<void(std::string)> answer) {
  runner_.post(
      [this, write = std::move(write), answer = std::move(answer)]() mutable { answer(commit(write)); });
}

void StoreWriter::keep(Claim claim) {
  if (!stores()) return;
  runner_.post([this, claim = std::move(claim)] {
    // In a burst, the first of these to run commits all that are queued, or a room's write does.
    unwritten_claims_.push_back(claim);
    runner_.post([this] { commit_claims(); });
  });
}

void StoreWriter::tidy() {
  if (!stores()) return;
  runner_.post([this] {
    try {
      commit_claims();
      store_->tidy();
    } catch (const StoreError& error) {
      spdlog::debug("cannot tidy the store: {}", error.what());
    }
  });
}

void StoreWriter::obey(saved::Order order, std::function<void(std::optional<bool>)> answer) {
  runner_.post([this, order = std::move(order), answer = std::move(answer)] {
    std::optional<bool> changed;
    try {
      // A name that is to be released may not have been written yet.
      if (commit_claims().empty()) changed = stores() && store_->obey(order);
    } catch (const StoreError& error) {
      spdlog::warn("cannot write an order to the store: {}", printable(error.what()));
    }
    answer(changed);
  });
}

std::string StoreWriter::commit_claims() {
  Write write;
  return unwritten_claims_.empty() ? std::string() : commit(write);
}

std::string StoreWriter::commit(Write& write) {
  write.claims.insert(write.claims.end(), unwritten_claims_.begin(), unwritten_claims_.end());
  unwritten_claims_.clear();
  try {
    timed_commit(*store_, write, runner_, metrics_);
    return {};
  } catch (const StoreError& error) {
    unwritten_claims_ = std::move(write.claims);
    return error.what();
  }
}

}  // namespace snakepit::server
