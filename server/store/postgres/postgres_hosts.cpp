#include "server/store/postgres/postgres_hosts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libpq-fe.h>

#include <algorithm>
#include <memory>
#include <sstream>

namespace snakepit::server {
namespace {

std::vector<std::string> values_of(const PQconninfoOption* options, std::string_view keyword) {
  std::vector<std::string> values;
  for (const PQconninfoOption* option = options; option != nullptr && option->keyword != nullptr; ++option) {
    if (option->keyword != keyword || option->val == nullptr) continue;
    std::istringstream list(option->val + std::string(","));
    for (std::string value; std::getline(list, value, ',');) values.push_back(value);
  }
  return values;
}

}  // namespace

PostgresHosts::PostgresHosts(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  std::vector<std::string> hosts = values_of(options.get(), "host");
  if (hosts.size() < 2 || !values_of(options.get(), "hostaddr").empty()) return;
  hosts_ = std::move(hosts);
  // One port, or none, is for every host.
  ports_ = values_of(options.get(), "port");
  if (ports_.size() != hosts_.size()) ports_.clear();
}

std::size_t PostgresHosts::index_of(const std::string& host, const std::string& port) const {
  for (std::size_t i = 0; i < hosts_.size(); ++i) {
    if (hosts_[i] == host && (ports_.empty() || ports_[i].empty() || ports_[i] == port)) return i;
  }
  return 0;
}

std::string PostgresHosts::rotated(std::vector<std::string> items, std::size_t first) {
  if (!items.empty())
    std::rotate(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(first), items.end());
  return fmt::format("{}", fmt::join(items, ","));
}

}  // namespace snakepit::server
