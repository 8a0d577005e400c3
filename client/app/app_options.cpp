#include "client/app/app_options.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <sstream>

#include "client/cli/credentials.hpp"
#include "client/net/connection.hpp"
#include "common/base/user_folder.hpp"

namespace snakepit::client {
namespace {

// From "CLIENT-IP CLIENT-PORT SERVER-IP SERVER-PORT".
std::string proxy_header(const std::string& ssh_connection) {
  if (ssh_connection.empty()) return "";
  std::istringstream words(ssh_connection);
  std::array<std::string, 2> ips;
  std::array<std::uint16_t, 2> ports{};
  words >> ips[0] >> ports[0] >> ips[1] >> ports[1];
  const bool v6 = ips[0].find(':') != std::string::npos;
  for (std::string& ip : ips) {
    ip = ip.substr(0, ip.find('%'));  // A link-local address has a zone.
    if (in6_addr bytes{}; !words || inet_pton(v6 ? AF_INET6 : AF_INET, ip.c_str(), &bytes) != 1)
      throw std::runtime_error("SSH_CONNECTION is not two addresses with their ports.");
  }
  return fmt::format("PROXY {} {} {} {} {}\r\n", v6 ? "TCP6" : "TCP4", ips[0], ips[1], ports[0], ports[1]);
}

}  // namespace

Dial dial_on(Loop& loop) {
  return [&loop](const Destination& server, Session& session) {
    return std::make_shared<Connection>(loop, server, session);
  };
}

AppOptions app_options(Dial dial, const Profile& profile) {
  const char* login = std::getenv("USER");
  return {
      .dial = std::move(dial),
      .destination_of = destination_of,
      .secret = [profile] { return profile.secret_if_any(); },
      .setting = [profile](std::string_view key) { return profile.get(key); },
      .save_setting = [profile](std::string_view key, std::string_view value) { profile.set(key, value); },
      .replay_folder = user_folder("XDG_DATA_HOME", ".local/share") / "replays",
      .results_folder = user_folder("XDG_DATA_HOME", ".local/share") / "results",
      .map_folder = user_folder("XDG_DATA_HOME", ".local/share") / "maps",
      .default_name = login != nullptr ? login : ""};
}

AppOptions kiosk_options(const Dial& dial, const std::string& secret, const std::string& ssh_connection) {
  const auto dial_as_proxy = [dial, header = proxy_header(ssh_connection)](Destination server,
                                                                           Session& session) {
    server.proxy_header = header;
    return dial(server, session);
  };
  return {.dial = dial_as_proxy,
          .destination_of = destination_of,
          .secret = [secret] { return secret; },
          .setting = [](std::string_view) { return std::string(); },
          .save_setting = [](std::string_view, std::string_view) {},
          .can_change_server = false};
}

}  // namespace snakepit::client
