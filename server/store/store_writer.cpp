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

void StoreWriter::commit(Write write, CommitCallback done) {
  executor_.post([this, write = std::move(write), done = std::move(done)]() mutable {
    done(commit_with_claims(write));
  });
}

void StoreWriter::save_claim(Claim claim) {
  if (store_ == nullptr) return;
  executor_.post([this, claim = std::move(claim)] {
    // The commit is posted separately, so that a burst of claims shares one.
    unwritten_claims_.push_back(claim);
    executor_.post([this] { commit_claims(); });
  });
}

void StoreWriter::tidy() {
  if (store_ == nullptr) return;
  executor_.post([this] {
    try {
      commit_claims();
      store_->tidy();
      metrics_.upkeep_failing = false;
    } catch (const StoreError& error) {
      spdlog::log(metrics_.upkeep_failing.exchange(true) ? spdlog::level::debug : spdlog::level::err,
                  "the store is failing ({})", error.what());
    }
  });
}

void StoreWriter::apply(saved::AdminCommand command, std::function<void(std::optional<bool>)> done) {
  executor_.post([this, command = std::move(command), done = std::move(done)] {
    std::optional<bool> changed;
    try {
      // A name that is to be released may not have been written yet.
      if (commit_claims().empty()) changed = store_ != nullptr && store_->apply_command(command);
    } catch (const StoreError& error) {
      spdlog::warn("cannot write an admin command to the store: {}", printable(error.what()));
    }
    done(changed);
  });
}

std::string StoreWriter::commit_claims() {
  Write write;
  return unwritten_claims_.empty() ? std::string() : commit_with_claims(write);
}

std::string StoreWriter::commit_with_claims(Write& write) {
  write.claims.insert(write.claims.end(), unwritten_claims_.begin(), unwritten_claims_.end());
  unwritten_claims_.clear();
  try {
    timed_commit(*store_, write, executor_, metrics_);
    return {};
  } catch (const StoreError& error) {
    unwritten_claims_ = std::move(write.claims);
    return error.what();
  }
}

}  // namespace snakepit::server
