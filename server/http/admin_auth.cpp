#include "server/http/admin_auth.hpp"

#include <spdlog/spdlog.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "server/session/client_address.hpp"

namespace snakepit::server::http {
namespace {

constexpr std::string_view kScheme = "bearer ";

Failure unauthorised(const std::string& sentence) {
  return {401, sentence, {{"WWW-Authenticate", "Bearer"}}};
}

}  // namespace

void check_admin_token(const std::string& token) {
  // Headers are trimmed, and some HTTP clients decode their percent signs.
  if (token != printable(token) || token.find('%') != std::string::npos || token.starts_with(' ') ||
      token.ends_with(' ')) {
    throw std::invalid_argument(
        "the admin token cannot have a percent sign, a control character or a space at either end. "
        "Make one with: openssl rand -hex 24");
  }
}

AdminAuth::AdminAuth(std::string token) : token_(std::move(token)) { check_admin_token(token_); }

void AdminAuth::check(const Request& request, Time now) {
  if (token_.empty()) throw Failure(403, "This server has no admin token. Start it with --admin-token-file.");
  const std::string authorization = request.header("authorization");
  std::string_view given = authorization;
  if (ascii_lower(given.substr(0, kScheme.size())) != kScheme)
    throw unauthorised("Send the admin token in the header Authorization: Bearer TOKEN.");
  given.remove_prefix(std::min(given.find_first_not_of(' ', kScheme.size()), given.size()));

  constexpr Rate kWrongTokenRate{1, kPause, kFreeTries};
  RateLimiter& wrong_tries = wrong_tries_of(request.ip, now);
  // An address that is out of tries is refused even with the right token, so that it cannot go on guessing.
  if (const Duration wait = wrong_tries.wait(kWrongTokenRate, now); wait > Duration(0)) {
    const std::string seconds = std::to_string(std::chrono::ceil<Seconds>(wait).count());
    throw Failure(429, "Too many wrong tokens. Try again in " + seconds + " s.", {{"Retry-After", seconds}});
  }
  if (same_secret(given, token_)) return;
  wrong_tries.take(kWrongTokenRate, now);
  spdlog::warn("a wrong admin token from {}", request.ip);
  throw unauthorised("That is not the admin token.");
}

RateLimiter& AdminAuth::wrong_tries_of(const std::string& ip, Time now) {
  std::erase_if(wrong_tries_, [now](const auto& entry) { return entry.second.full(now); });
  std::string key = address_key(ip).value_or("");
  if (wrong_tries_.size() >= kMaxAddresses && !wrong_tries_.contains(key)) key.clear();
  return wrong_tries_[key];
}

}  // namespace snakepit::server::http
