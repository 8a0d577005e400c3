#include "client/session/saved_servers.hpp"

#include <optional>
#include <stdexcept>

#include "common/base/text.hpp"

namespace snakepit::client {
namespace {

std::optional<Address> saved_server(const ReadSetting& read) {
  try {
    return parse_address(ascii_lower(read("server")));
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  }
}

}  // namespace

std::string server_key(std::string_view setting, const Address& address) {
  return std::string(setting) + " " + ascii_lower(to_string(address));
}

SecretPolicy secret_policy(const Address& address, const ReadSetting& read) try {
  const std::string saved = ascii_lower(read(server_key("secret", address)));
  if (saved == "separate") return SecretPolicy::Separate;
  if (!saved.empty()) return saved == "shared" ? SecretPolicy::Shared : SecretPolicy::Ask;
  const bool used = saved_server(read) == Address{ascii_lower(address.host), address.port} ||
                    !read(server_key("tls", address)).empty();
  return used ? SecretPolicy::Shared : SecretPolicy::Ask;
} catch (const std::runtime_error&) {
  return SecretPolicy::Ask;  // An unreadable profile vouches for no server.
}

void save_secret_policy(const Address& address, SecretPolicy policy, const WriteSetting& write) {
  write(server_key("secret", address), policy == SecretPolicy::Shared     ? "shared"
                                       : policy == SecretPolicy::Separate ? "separate"
                                                                          : "ask");
}

void pin_secret_policies(const Address& address, const ReadSetting& read, const WriteSetting& write) {
  for (const Address& server : {saved_server(read).value_or(address), address}) {
    if (read(server_key("secret", server)).empty())
      save_secret_policy(server, secret_policy(server, read), write);
  }
}

}  // namespace snakepit::client
