#include "server/http/admin_auth.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <optional>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "server/session/client_address.hpp"

namespace snakepit::server::http {
namespace {

constexpr std::string_view kScheme = "bearer ";

Failure unauthorised(const std::string& sentence) {
  return {401, sentence, {{"WWW-Authenticate", "Bearer"}}};
}

// Nothing if the header has another scheme.
std::optional<std::string> bearer_token(const Request& request) {
  const std::string header = request.header("authorization");
  if (ascii_lower(header.substr(0, kScheme.size())) != kScheme) return std::nullopt;
  return header.substr(std::min(header.find_first_not_of(' ', kScheme.size()), header.size()));
}

std::string digest_of_bearer(const Request& request) { return digest(bearer_token(request).value_or("")); }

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
  const auto session = sessions_.find(digest_of_bearer(request));
  if (session == sessions_.end() || now >= session->second) check_token(request, now);
}

std::string AdminAuth::start_session(const Request& request, Time now) {
  const auto link = links_.extract(digest_of_bearer(request));
  if (link.empty() || now >= link.mapped()) check_token(request, now);
  return issue(sessions_, now + kSessionLifetime);
}

void AdminAuth::end_session(const Request& request) { sessions_.erase(digest_of_bearer(request)); }

std::string AdminAuth::issue(Expiries& secrets, Time expires_at) {
  constexpr std::size_t kMostKept = 100;
  constexpr std::size_t kSecretBytes = 24;
  const auto sooner = [](const auto& a, const auto& b) { return a.second < b.second; };
  if (secrets.size() >= kMostKept) secrets.erase(std::min_element(secrets.begin(), secrets.end(), sooner));
  std::string secret = to_hex(random_bytes(kSecretBytes));
  secrets[digest(secret)] = expires_at;
  return secret;
}

void AdminAuth::check_token(const Request& request, Time now) {
  if (token_.empty()) {
    throw Failure(
        403,
        "This server has no admin token. Start it with --admin-token-file, or sign in at the link that "
        "snakepit-server admin-link prints.");
  }
  const std::optional<std::string> given = bearer_token(request);
  if (!given) throw unauthorised("Send the admin token in the header Authorization: Bearer TOKEN.");

  constexpr Rate kWrongTokenRate{1, kPause, kFreeTries};
  RateLimiter& wrong_tries = wrong_tries_of(request.ip, now);
  // An address that is out of tries is refused even with the right token, so that it cannot go on guessing.
  if (const Duration wait = wrong_tries.wait(kWrongTokenRate, now); wait > Duration(0)) {
    const std::string seconds = std::to_string(std::chrono::ceil<Seconds>(wait).count());
    throw Failure(429, "Too many wrong tokens. Try again in " + seconds + " s.", {{"Retry-After", seconds}});
  }
  if (same_secret(*given, token_)) return;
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
