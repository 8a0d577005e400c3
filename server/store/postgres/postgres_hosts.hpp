// The hosts that a PostgreSQL URL names, and which of them to try first.
#pragma once

#include <atomic>
#include <string>
#include <vector>

namespace snakepit::server {

// A node's connections share one. So after a failover, only the first of them waits for the silent host.
struct PreferredHost {
  std::atomic<std::size_t> index = 0;
};

class PostgresHosts {
 public:
  explicit PostgresHosts(const std::string& url);

  std::size_t size() const { return std::max<std::size_t>(hosts_.size(), 1); }
  // libpq's "host" and "port" parameters, rotated so that the host at `first` comes first.
  std::string hosts_from(std::size_t first) const { return rotated(hosts_, first); }
  std::string ports_from(std::size_t first) const { return rotated(ports_, first); }
  // 0 if it is not in the list.
  std::size_t index_of(const std::string& host, const std::string& port) const;

 private:
  static std::string rotated(std::vector<std::string> items, std::size_t first);

  // Both are empty unless the URL names several hosts, and libpq then takes the URL as it is.
  std::vector<std::string> hosts_;
  std::vector<std::string> ports_;
};

}  // namespace snakepit::server
