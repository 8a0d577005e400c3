// Checks the admin token, and slows down whoever guesses at it.
#pragma once

#include <string>
#include <unordered_map>

#include "common/base/rate_limiter.hpp"
#include "server/net/http_message.hpp"

namespace snakepit::server::http {

// Throws std::invalid_argument for a token that a request might not carry intact.
void check_admin_token(const std::string& token);

class AdminAuth {
 public:
  // Each address may be wrong this often, and then once for each pause.
  static constexpr int kFreeTries = 5;
  static constexpr Seconds kPause{10};
  // Addresses past this many share one limit.
  static constexpr std::size_t kMaxAddresses = 1024;

  // With no token it lets nobody in. Throws as check_admin_token() does.
  explicit AdminAuth(std::string token);

  // Throws Failure unless the request has the token.
  void check(const Request& request, Time now);

 private:
  RateLimiter& wrong_tries_of(const std::string& ip, Time now);

  const std::string token_;
  std::unordered_map<std::string, RateLimiter> wrong_tries_;
};

}  // namespace snakepit::server::http
