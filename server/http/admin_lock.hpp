// Checks the admin token, and slows down whoever guesses at it. Any thread may call it.
#pragma once

#include <mutex>
#include <string>
#include <unordered_map>

#include "common/protocol/basics.hpp"
#include "server/http/message.hpp"

namespace snakepit::server::http {

// Throws std::invalid_argument for one that no request could carry.
void check_admin_token(const std::string& token);

class AdminLock {
 public:
  // Each address may be wrong this often, and then once for each pause.
  static constexpr int kFreeTries = 5;
  static constexpr Seconds kPause{10};
  // Addresses past this many share one allowance.
  static constexpr std::size_t kMaxAddresses = 1024;

  // With no token it lets nobody in. Throws as check_admin_token() does.
  explicit AdminLock(const std::string& token);

  // Throws Failure unless the request has the token.
  void check(const Request& request, Time now);

 private:
  Time& forgiven_at(const std::string& ip, Time now);

  const std::string digest_;
  std::mutex mutex_;
  std::unordered_map<std::string, Time> forgiven_at_;  // When each address has all its tries again.
};

}  // namespace snakepit::server::http
