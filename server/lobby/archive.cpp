#include "server/lobby/archive.hpp"

#include <spdlog/spdlog.h>

#include "common/protocol/text.hpp"

namespace snakepit {

void timed_commit(Store& store, const Write& write, const Runner& clock, StoreVitals& vitals) {
  constexpr Millis kSlowCommit{5};
  const Time start = clock.now();
  try {
    store.commit(write);
  } catch (const StoreError&) {
    vitals.commits_failed.add();
    throw;
  }
  const Duration took = clock.now() - start;
  vitals.commit_time.add(took);
  if (took >= kSlowCommit)
    spdlog::debug("a commit took {} ms", std::chrono::duration_cast<Millis>(took).count());
}

void Archive::write(Write write, std::function<void(std::string)> answer) {
  runner_.post(
      [this, write = std::move(write), answer = std::move(answer)]() mutable { answer(commit(write)); });
}

void Archive::keep(Claim claim) {
  if (!stores()) return;
  runner_.post([this, claim = std::move(claim)] {
    // In a burst, the first of these to run commits all that are queued, or a room's write does.
    unwritten_claims_.push_back(claim);
    runner_.post([this] { commit_claims(); });
  });
}

void Archive::tidy() {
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

void Archive::obey(saved::Order order, std::function<void(std::optional<bool>)> answer) {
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

std::string Archive::commit_claims() {
  Write write;
  return unwritten_claims_.empty() ? std::string() : commit(write);
}

std::string Archive::commit(Write& write) {
  write.claims.insert(write.claims.end(), unwritten_claims_.begin(), unwritten_claims_.end());
  unwritten_claims_.clear();
  try {
    timed_commit(*store_, write, runner_, vitals_);
    return {};
  } catch (const StoreError& error) {
    unwritten_claims_ = std::move(write.claims);
    return error.what();
  }
}

}  // namespace snakepit
