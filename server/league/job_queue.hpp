// Which job a worker takes next, and which running job gives way. It has no threads and no clock.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <stop_token>

#include "common/worker/runner.hpp"
#include "server/runtime/ids.hpp"

namespace snakepit::server {

enum class JobPriority : std::uint8_t { Awaited, League };

struct Job {
  JobPriority priority = JobPriority::League;
  PlayerId payer = 0;
  // Runs on a worker's thread. It returns false if it was stopped, and is then run again from its start.
  std::function<bool(worker::Runner&, const std::stop_token&)> play;
  std::function<void(const std::string& sentence)> fail;
  std::stop_token cancelled;     // Once it is, neither function is called again.
  Duration slice = Millis(500);  // It may run this long before it gives way to another player's job.
  int kills = 0;
};

// Start-time fair queueing within each priority: the player who has had least time of late goes first.
// League games still get a tenth of the time, so that endless runs cannot stop them.
class JobQueue {
 public:
  void push(Job job);
  Job pop();
  // Charges a job that pop() gave out.
  void charge(const Job& job, Duration took);
  // For one that was stopped. Its slice grows, so that it ends at last, and the time lost stays in
  // proportion.
  void push_again(Job job);

  bool should_give_way(const Job& running, Duration running_for) const;
  std::size_t size() const { return size_; }

 private:
  using Key = std::pair<JobPriority, PlayerId>;
  struct Lane {
    std::deque<Job> jobs;
    int running = 0;
    Duration used{0};
  };

  std::map<Key, Lane>::const_iterator first() const;
  JobPriority preferred() const;

  std::map<Key, Lane> lanes_;
  std::map<JobPriority, Duration> used_by_last_started_;
  std::size_t size_ = 0;
  Duration owed_to_leagues_{0};
};

}  // namespace snakepit::server
