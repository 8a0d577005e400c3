// The flags that `load` and `load-report` share: what to compare a report with, and where to write it.
#pragma once

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "client/load/report/report.hpp"

namespace snakepit::client::load {

struct ReportFlags {
  std::vector<std::string> thresholds;
  std::string baseline_file;
  std::optional<double> max_regression;
  bool json = false;
  std::string html_file;
  std::string junit_file;

  void add_to(CLI::App& command);
  // Finds out before a long test that its baseline cannot be read, or its report cannot be saved.
  void check_files() const;
  // Compares, saves and prints. Returns the exit status, or throws why the test failed.
  int finish(Report report) const;
};

// Unlike CLI::Range, it refuses "nan".
template <typename Number>
CLI::Validator between(Number least, Number most) {
  const auto check = [=](const std::string& text) {
    Number value{};
    const bool good = CLI::detail::lexical_cast(text, value) && value >= least && value <= most;
    return good ? std::string() : fmt::format("it takes a number from {} to {}", least, most);
  };
  return {check, ""};
}

}  // namespace snakepit::client::load
