#include "client/bot/online/identity.hpp"

#include "client/cli/profile.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot::online {

namespace {

constexpr std::size_t kSuffixDigits = 5;

}  // namespace

std::string bot_name(std::string_view base, std::string_view suffix) {
  const std::string text = printable(base);
  for (int columns = kPlayerNameLimit.columns - columns_of(suffix); columns > 0; --columns) {
    const std::string name = std::string(clip_to_columns(text, columns)).append(suffix);
    if (const CheckedName checked = check_name(name, kPlayerNameLimit); checked.problem.empty()) {
      return checked.name;
    }
  }
  return std::string("bot").append(suffix);
}

std::string bot_secret() {
  const std::string secret = Profile().secret_if_any();
  return secret.empty() ? random_bytes(32) : secret;
}

Identity bot_identity(const std::string& name, const std::string& secret) {
  return {.name = name, .secret = secret, .kind = PlayerKind::Bot, .tries_derived_secret = true};
}

std::string owner_suffix(std::string_view secret) {
  return "-" + to_hex(digest(std::string("bot name ").append(secret))).substr(0, kSuffixDigits);
}

std::string_view owner_suffix_in(std::string_view name) {
  const std::size_t dash = name.find_last_not_of("0123456789abcdef");
  const bool has_suffix =
      dash != std::string_view::npos && name[dash] == '-' && name.size() == dash + 1 + kSuffixDigits;
  return has_suffix ? name.substr(dash) : "";
}

}  // namespace snakepit::client::bot::online
