#include "client/load/server_monitor.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace snakepit::client::load {
namespace {

constexpr Duration kFirstPatience = Seconds(5);
// The samples that follow must not be held up.
constexpr Duration kPatience = Millis(400);

double value_in(const std::string& metrics, const std::string& name) {
  const std::size_t line = metrics.find("\n" + name + " ");
  if (line == std::string::npos) throw std::runtime_error("it has no " + name);
  return std::strtod(metrics.c_str() + line + name.size() + 2, nullptr);
}

}  // namespace

ServerMonitor::ServerMonitor(const std::vector<std::string>& addresses) {
  for (const std::string& address : addresses) {
    const bool bare_port = address.find_first_not_of("0123456789") == std::string::npos;
    const char* start = bare_port                                  ? "http://127.0.0.1:"
                        : address.find("://") == std::string::npos ? "http://"
                                                                   : "";
    urls_.push_back(start + address +
                    (address.ends_with("/metrics") ? ""
                     : address.ends_with('/')      ? "metrics"
                                                   : "/metrics"));
  }
  if (!urls_.empty()) last_ = read(kFirstPatience);
}

std::optional<ServerLoad> ServerMonitor::sample() {
  if (urls_.empty()) return std::nullopt;
  const std::optional<Totals> before = std::exchange(last_, std::nullopt);
  try {
    last_ = read(kPatience);
  } catch (const std::runtime_error&) {
    return std::nullopt;  // The plot has a gap.
  }
  if (!before || last_->cpu_seconds < before->cpu_seconds) return std::nullopt;
  return ServerLoad{100 * (last_->cpu_seconds - before->cpu_seconds) / seconds_of(last_->at - before->at),
                    last_->memory_bytes / 1e6,
                    1000 * (last_->commit_seconds - before->commit_seconds) /
                        std::max(last_->commits - before->commits, 1.0)};
}

ServerMonitor::Totals ServerMonitor::read(Duration patience) {
  Totals totals{Clock::now()};
  for (const std::string& url : urls_) {
    try {
      const std::string metrics = client_.request(url, {}, totals.at + patience);
      totals.cpu_seconds += value_in(metrics, "process_cpu_seconds_total");
      totals.memory_bytes += value_in(metrics, "process_resident_memory_bytes");
      totals.commit_seconds += value_in(metrics, "snakepit_commit_seconds_sum");
      totals.commits += value_in(metrics, "snakepit_commit_seconds_count");
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(
          fmt::format("cannot read {}: {}. Give --http the server's own --http address.", url, error.what()));
    }
  }
  return totals;
}

}  // namespace snakepit::client::load
