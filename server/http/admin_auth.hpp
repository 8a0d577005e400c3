// Checks the admin token, one-time links and the page's sessions, and slows down whoever guesses at them. All
// three come in a header, never in a cookie, so no other site can make a browser send one.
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

  static constexpr std::chrono::minutes kLinkLifetime{10};
  static constexpr std::chrono::hours kSessionLifetime{12};

  // With no token, only a link lets anyone in. Throws as check_admin_token() does.
  explicit AdminAuth(std::string token);

  // Throws Failure unless the request has the token or a session's.
  void check(const Request& request, Time now);

  // The code of a link, which starts one session.
  std::string new_link_code(Time now) { return issue(links_, now + kLinkLifetime); }
  // Returns a session's token, for a request that has a link's code or the admin token. Throws Failure.
  std::string start_session(const Request& request, Time now);
  void end_session(const Request& request);

 private:
  using Expiries = std::unordered_map<std::string, Time>;  // By the digest of a secret.

  static std::string issue(Expiries& secrets, Time expires_at);
  void check_token(const Request& request, Time now);
  RateLimiter& wrong_tries_of(const std::string& ip, Time now);

  const std::string token_;
  Expiries links_;
  Expiries sessions_;
  std::unordered_map<std::string, RateLimiter> wrong_tries_;
};

}  // namespace snakepit::server::http
