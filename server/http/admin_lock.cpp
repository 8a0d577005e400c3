#include "server/http/admin_lock.hpp"

#include <openssl/crypto.h>
#include <spdlog/spdlog.h>

#include "common/base/crypto.hpp"
#include "common/base/text.hpp"
#include "server/session/admission.hpp"

namespace snakepit::server::http {
namespace {

constexpr std::string_view kScheme = "bearer ";

Failure unauthorised(const std::string& sentence) {
  return {401, sentence, {{"WWW-Authenticate", "Bearer"}}};
}

}  // namespace

void check_admin_token(const std::string& token) {
  // cpp-httplib trims a header and decodes its percent signs.
  if (token != printable(token) || token.find('%') != std::string::npos || token.starts_with(' ') ||
      token.ends_with(' ')) {
    throw std::invalid_argument(
        "the admin token cannot have a percent sign, a control character or a space at either end. "
        "Make one with: openssl rand -hex 24");
  }
}

AdminLock::AdminLock(const std::string& token) : digest_(token.empty() ? "" : digest(token)) {
  check_admin_token(token);
}

void AdminLock::check(const Request& request, Time now) {
  if (digest_.empty())
    throw Failure(403, "This server has no admin token. Start it with --admin-token-file.");
  std::string_view given = request.authorization;
  if (ascii_lower(given.substr(0, kScheme.size())) != kScheme)
    throw unauthorised("Send the admin token in the header Authorization: Bearer TOKEN.");
  given.remove_prefix(std::min(given.find_first_not_of(' ', kScheme.size()), given.size()));

  const std::scoped_lock lock(mutex_);
  Time& forgiven = forgiven_at(request.ip, now);
  // Even the right token is refused, or the answer would still tell a guess from it.
  if (const Duration wait = forgiven - now - (kFreeTries - 1) * kPause; wait > Duration(0)) {
    const std::string seconds = std::to_string(std::chrono::ceil<Seconds>(wait).count());
    throw Failure(429, "Too many wrong tokens. Try again in " + seconds + " s.", {{"Retry-After", seconds}});
  }
  // Digests have one length, so not even the token's shows in the time taken.
  if (CRYPTO_memcmp(digest(given).data(), digest_.data(), digest_.size()) == 0) return;
  forgiven += kPause;
  spdlog::warn("a wrong admin token from {}", request.ip);
  throw unauthorised("That is not the admin token.");
}

Time& AdminLock::forgiven_at(const std::string& ip, Time now) {
  std::erase_if(forgiven_at_, [now](const auto& entry) { return entry.second <= now; });
  std::string origin = origin_of(ip).value_or("");
  if (forgiven_at_.size() >= kMaxAddresses && !forgiven_at_.contains(origin)) origin.clear();
  return forgiven_at_.try_emplace(origin, now).first->second;
}

}  // namespace snakepit::server::http
