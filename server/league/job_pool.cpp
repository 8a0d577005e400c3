#include "server/league/job_pool.hpp"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace snakepit::server {
namespace {

constexpr Duration kProcessCheckPeriod = Seconds(1);
constexpr Duration kUnavailableCheckPeriod = Seconds(30);
constexpr Duration kFairnessCheckPeriod = Millis(50);
constexpr int kMostKillsOfAJob = 3;

class ThreadPool final : public JobPool {
 public:
  ThreadPool(int workers, const worker::Launch& launch) : running_(workers) {
    if (workers == 0) {
      problem_ = "This server's host has turned bots off.";
      return;
    }
    for (std::optional<Running>& slot : running_)
      threads_.emplace_back([this, &slot, launch](const std::stop_token& stop) { work(slot, launch, stop); });
    threads_.emplace_back([this](const std::stop_token& stop) { keep_fair(stop); });
  }

  ~ThreadPool() override {
    for (std::jthread& thread : threads_) thread.request_stop();
  }

  void submit(Job job) override {
    const std::lock_guard lock(mutex_);
    queue_.push(std::move(job));
    changed_.notify_all();
  }

  int workers() const override { return static_cast<int>(running_.size()); }

  std::size_t waiting() const override {
    const std::lock_guard lock(mutex_);
    return queue_.size();
  }

  std::string problem() const override {
    const std::lock_guard lock(mutex_);
    return problem_;
  }

 private:
  struct Running {
    Job job;
    Time since = Clock::now();
    std::stop_source stop;
  };

  void work(std::optional<Running>& slot, const worker::Launch& launch, const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), "scripts");
    worker::Runner runner(launch);
    while (!stop.stop_requested()) {
      const bool available = start_process(runner);
      std::unique_lock lock(mutex_);
      if (!changed_.wait_for(lock, stop, available ? kProcessCheckPeriod : kUnavailableCheckPeriod,
                             [this] { return queue_.size() > 0; })) {
        continue;
      }
      Running& running = slot.emplace(Running{queue_.pop()});
      lock.unlock();
      const bool over = play(running, runner, stop);
      lock.lock();
      queue_.charge(running.job, Clock::now() - running.since);
      if (!over && !running.job.cancelled.stop_requested()) queue_.push_again(std::move(running.job));
      slot.reset();
      changed_.notify_all();
    }
  }

  // Returns false if the job must be played again.
  static bool play(Running& running, worker::Runner& runner, const std::stop_token& stop) {
    const auto stop_job = [&running] { running.stop.request_stop(); };
    const std::stop_callback on_shutdown(stop, stop_job);
    const std::stop_callback on_cancel(running.job.cancelled, stop_job);
    try {
      return !running.stop.stop_requested() && running.job.play(runner, running.stop.get_token());
    } catch (const worker::Killed&) {
      if (running.stop.stop_requested() || ++running.job.kills < kMostKillsOfAJob) return false;
      running.job.fail("The process that ran the game was killed again and again.");
    } catch (const std::exception& error) {
      running.job.fail(error.what());
    }
    return true;
  }

  bool start_process(worker::Runner& runner) {
    std::string problem;
    try {
      runner.process();
    } catch (const worker::Unavailable& error) {
      problem = error.what();
    } catch (const worker::Killed&) {
      return true;  // The next job or check starts another.
    }
    const std::lock_guard lock(mutex_);
    if (std::exchange(problem_, problem) != problem)
      problem.empty() ? spdlog::info("scripts can run again") : spdlog::error("{}", problem);
    return problem.empty();
  }

  // Stops the longest-running job that should give way, if no worker is free or about to be.
  void keep_fair(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return queue_.size() > 0; }) && !stop.stop_requested()) {
      std::condition_variable_any().wait_for(lock, stop, kFairnessCheckPeriod, [] { return false; });
      const auto busy = [](const std::optional<Running>& slot) {
        return slot && !slot->stop.stop_requested();
      };
      if (!std::all_of(running_.begin(), running_.end(), busy)) continue;
      Running* longest = nullptr;
      for (std::optional<Running>& slot : running_) {
        if (queue_.should_give_way(slot->job, Clock::now() - slot->since) &&
            (longest == nullptr || slot->since < longest->since)) {
          longest = &*slot;
        }
      }
      if (longest != nullptr) longest->stop.request_stop();
    }
  }

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  JobQueue queue_;
  std::vector<std::optional<Running>> running_;  // By worker.
  std::string problem_;
  std::vector<std::jthread> threads_;
};

}  // namespace

std::unique_ptr<JobPool> start_job_pool(int workers, const worker::Launch& launch) {
  return std::make_unique<ThreadPool>(workers, launch);
}

}  // namespace snakepit::server
