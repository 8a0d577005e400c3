// The server's workers. Any thread may call it.
#pragma once

#include <memory>

#include "server/league/job_queue.hpp"

namespace snakepit::server {

class JobPool {
 public:
  virtual ~JobPool() = default;

  virtual void submit(Job job) = 0;
  virtual int workers() const = 0;
  virtual std::size_t waiting() const = 0;
  // Why no script can run, as a sentence. Empty if they can.
  virtual std::string problem() const = 0;
};

// A thread for each worker, which starts its process again whenever that ends. Destroying it stops the jobs,
// and none of their functions is called after that.
std::unique_ptr<JobPool> start_job_pool(int workers, const worker::Launch& launch);

}  // namespace snakepit::server
