#include "server/league/job_queue.hpp"

#include <algorithm>

namespace snakepit::server {
namespace {

// Most league games end within this, and none is then thrown away.
constexpr Duration kLongestWaitForALeagueGame = Millis(150);
constexpr int kSliceGrowth = 4;
constexpr int kRunTimeForLeagueTime = 9;
// A whole class's runs at once come to less than this.
constexpr Duration kMostOwedToLeagues = Seconds(1);

}  // namespace

void JobQueue::push(Job job) {
  if (size_ == 0) std::erase_if(lanes_, [](const auto& lane) { return lane.second.running == 0; });
  Lane& lane = lanes_[{job.priority, job.payer}];
  // Time spent away earns no credit.
  lane.used = std::max(lane.used, used_by_last_started_[job.priority]);
  lane.jobs.push_back(std::move(job));
  ++size_;
}

Job JobQueue::pop() {
  const Key key = first()->first;
  Lane& lane = lanes_[key];
  Job job = std::move(lane.jobs.front());
  lane.jobs.pop_front();
  ++lane.running;
  --size_;
  used_by_last_started_[key.first] = lane.used;
  std::erase_if(lanes_, [&](const auto& other) {
    return other.second.jobs.empty() && other.second.running == 0 &&
           other.second.used <= used_by_last_started_[other.first.first];
  });
  return job;
}

void JobQueue::charge(const Job& job, Duration took) {
  Lane& lane = lanes_[{job.priority, job.payer}];
  --lane.running;
  lane.used += took;
  const bool leagues_wait = std::any_of(lanes_.lower_bound({JobPriority::League, 0}), lanes_.end(),
                                        [](const auto& other) { return !other.second.jobs.empty(); });
  owed_to_leagues_ += job.priority == JobPriority::League ? -took : took / kRunTimeForLeagueTime;
  owed_to_leagues_ = leagues_wait ? std::max(owed_to_leagues_, Duration::zero()) : Duration::zero();
}

void JobQueue::push_again(Job job) {
  job.slice *= kSliceGrowth;
  lanes_[{job.priority, job.payer}].jobs.push_front(std::move(job));
  ++size_;
}

bool JobQueue::should_give_way(const Job& running, Duration running_for) const {
  if (size_ == 0) return false;
  const auto& [key, lane] = *first();
  if (running.priority == JobPriority::League && running_for < owed_to_leagues_ - kMostOwedToLeagues)
    return false;
  if (running.priority == JobPriority::League &&
      std::any_of(lanes_.begin(), lanes_.lower_bound({JobPriority::League, 0}),
                  [](const auto& other) { return !other.second.jobs.empty(); })) {
    return running_for >= kLongestWaitForALeagueGame;
  }
  if (key.first != running.priority) return false;
  return key.second != running.payer && running_for >= running.slice &&
         lane.used < lanes_.at({running.priority, running.payer}).used + running_for;
}

JobPriority JobQueue::preferred() const {
  return owed_to_leagues_ > kMostOwedToLeagues ? JobPriority::League : JobPriority::Awaited;
}

std::map<JobQueue::Key, JobQueue::Lane>::const_iterator JobQueue::first() const {
  const auto order = [first_served = preferred()](const auto& entry) {
    const Lane& lane = entry.second;
    return std::tuple(lane.jobs.empty(), entry.first.first != first_served, lane.running, lane.used);
  };
  return std::min_element(lanes_.begin(), lanes_.end(),
                          [&](const auto& a, const auto& b) { return order(a) < order(b); });
}

}  // namespace snakepit::server
