// A report as JSON, and back.
#pragma once

#include "client/load/report/report.hpp"

namespace snakepit::client::load {

std::string json_of(const Report& report);

// These two throw std::invalid_argument with a line that names the file.

// All that merging needs. Its checks and baseline are left empty.
Report read_report(const std::string& file);
// Gives `report` the figures of an earlier one, which may be from a release whose reports cannot be merged.
// Adds a warning if that had another scenario.
void read_baseline(const std::string& file, Report& report);

}  // namespace snakepit::client::load
