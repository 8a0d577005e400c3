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
  if (commits_waiting_ == 0) last_progress_ = executor_.now();
  ++commits_waiting_;
  Job job{.attempt =
              [this, write = std::move(write), done] {
                timed_commit(*store_, write, executor_, metrics_);
                last_progress_ = executor_.now();
                --commits_waiting_;
                done(true);
              },
          .give_up = [done = std::move(done)] { done(false); }};
  executor_.post([this, job = std::move(job)]() mutable {
    jobs_.push_back(std::move(job));
    if (jobs_.size() == 1) run_jobs();
  });
}

void StoreWriter::apply(saved::AdminCommand command, Task on_saved_later,
                        std::function<void(std::optional<bool>)> done) {
  executor_.post([this, command = std::move(command), on_saved_later = std::move(on_saved_later),
                  done = std::move(done)] {
    std::optional<bool> changed;
    try {
      // Otherwise an unban could overtake a ban that is still waiting.
      if (jobs_.empty()) changed = store_ != nullptr && store_->apply_command(command);
    } catch (const StoreError& error) {
      spdlog::warn("cannot write an admin command to the store: {}", printable(error.what()));
    }
    done(changed);
    if (changed || !on_saved_later) return;
    jobs_.push_back(
        {[this, command, on_saved_later] {
           store_->apply_command(command);
           on_saved_later();
         },
         [command] { spdlog::error("the command for '{}' was never saved", printable(command.subject())); }});
    if (jobs_.size() == 1) run_jobs();
  });
}

void StoreWriter::tidy() {
  if (store_ == nullptr) return;
  executor_.post([this] {
    try {
      store_->tidy();
      metrics_.upkeep_failing = false;
    } catch (const StoreError& error) {
      spdlog::log(metrics_.upkeep_failing.exchange(true) ? spdlog::level::debug : spdlog::level::err,
                  "the store is failing ({})", error.what());
    }
  });
}

bool StoreWriter::stalled(Time now) const {
  constexpr Millis kLongestQuietWait{750};
  return commits_waiting_ > 0 && now - last_progress_.load() > kLongestQuietWait;
}

void StoreWriter::stop_retrying() {
  executor_.post([this] {
    retries_ = false;
    run_jobs();
  });
}

void StoreWriter::run_jobs() {
  constexpr Millis kRetryPeriod{500};
  try {
    for (; !jobs_.empty(); jobs_.pop_front()) {
      jobs_.front().attempt();
      if (std::exchange(failing_, false)) spdlog::info("the store works again");
    }
  } catch (const StoreError& error) {
    if (!std::exchange(failing_, true) || !retries_)
      spdlog::error("the store is failing ({}); {}", printable(error.what()),
                    retries_ ? "play is paused until it works" : "the last save is lost");
    if (retries_) return retry_timer_->set(executor_.now() + kRetryPeriod, [this] { run_jobs(); });
    for (const Job& job : std::exchange(jobs_, {})) job.give_up();
  }
}

}  // namespace snakepit::server
