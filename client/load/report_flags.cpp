#include "client/load/report_flags.hpp"

#include <filesystem>
#include <fstream>

#include "client/load/report/json.hpp"

namespace snakepit::client::load {
namespace {

// Leaves any file as it was.
void check_writable(const std::string& file, std::string_view flag) {
  if (file.empty()) return;
  std::error_code ignored;
  const bool existed = std::filesystem::exists(file, ignored);
  if (!std::ofstream(file, std::ios::app))
    throw std::invalid_argument(fmt::format("cannot write {}. Give {} another path.", file, flag));
  if (!existed) std::filesystem::remove(file, ignored);
}

}  // namespace

void ReportFlags::add_to(CLI::App& command) {
  command
      .add_option("--threshold", thresholds,
                  "Exit with 1 unless this holds, such as missed_ticks=0 or 'snapshots>=1000'; repeatable")
      ->allow_extra_args(false)
      ->type_name("NAME=N");
  auto* baseline =
      command.add_option("--baseline", baseline_file, "Show each figure beside that of an earlier --json")
          ->type_name("FILE");
  command
      .add_option("--max-regression", max_regression,
                  "Exit with 1 if a figure is this much worse than the baseline's")
      ->check(between(0.0, 1e6))
      ->needs(baseline)
      ->type_name("PERCENT");
  command.add_flag("--json", json, "Print JSON in place of the summary");
  command.add_option("--html", html_file, "Also write a report with plots")->type_name("FILE");
  command.add_option("--junit", junit_file, "Also write the thresholds as JUnit XML")->type_name("FILE");
}

void ReportFlags::check_files() const {
  check_writable(html_file, "--html");
  check_writable(junit_file, "--junit");
  if (Report unwanted; !baseline_file.empty()) read_baseline(baseline_file, unwanted);
}

int ReportFlags::finish(Report report) const {
  if (!baseline_file.empty()) read_baseline(baseline_file, report);
  if (max_regression) {
    for (const ThresholdCheck& check :
         judge_against(metrics_of_report(report), report.baseline, *max_regression))
      report.checks.push_back(check);
  }
  // The files come first, because after a hangup the printing fails.
  std::string unsaved;
  for (const auto& [file, format] : {std::pair(html_file, &html_of), std::pair(junit_file, &junit_of)}) {
    if (!file.empty() && !(std::ofstream(file) << format(report) << std::flush)) unsaved = file;
  }
  fmt::print("{}", json ? json_of(report) : summary_of(report));
  std::fflush(stdout);
  for (const std::string& warning : report.warnings) fmt::print(stderr, "Warning: {}\n", warning);
  if (!unsaved.empty()) throw std::runtime_error(fmt::format("cannot write {}.", unsaved));
  if (!report.failure.empty()) throw std::runtime_error(report.failure);
  return report.passed() ? 0 : 1;
}

}  // namespace snakepit::client::load
