// The operator's routes that need the store or every node, the log of actions, and the upkeep behind them.
// Any thread may call it, and the work is done on the admin thread.
#pragma once

#include "server/admin/store_usage.hpp"

namespace snakepit::server::admin {

class Console {
 public:
  // Make it before the threads run.
  explicit Console(Parts parts);
  ~Console();

  // For /v1/admin/`verb`: "GET", "POST", or null if the route is not one of these.
  static const char* method_of(std::string_view verb);
  void handle(const std::string& verb, const http::Request& request, std::function<void(http::Reply)> done);
  // Adds an action that was carried out elsewhere to the log.
  void record(const std::string& ip, const std::string& verb, const std::string& subject,
              const std::string& outcome);
  // As of half a minute ago at most. Nothing with --no-store.
  std::optional<StoreUsage> store_usage() const;

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace snakepit::server::admin
