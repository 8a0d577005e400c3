// Makes one report of the shards of a test.
#pragma once

#include "client/load/report/report.hpp"

namespace snakepit::client::load {

struct ReportFile {
  std::string name;
  Report report;
};

// A single report that is no shard comes back as it is. Throws std::invalid_argument if a shard is missing,
// comes twice or is of another test.
Report merge_shards(const std::vector<ReportFile>& files);

}  // namespace snakepit::client::load
