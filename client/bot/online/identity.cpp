#include "client/bot/online/identity.hpp"

#include "client/cli/profile.hpp"
#include "common/base/crypto.hpp"
#include "common/base/text.hpp"

namespace snakepit::client::bot::online {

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
  return "-" + to_hex(digest(std::string("bot name ").append(secret))).substr(0, 5);
}

}  // namespace snakepit::client::bot::online
