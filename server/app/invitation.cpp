#include "server/app/invitation.hpp"

#include <fmt/format.h>

#include "common/base/lan_address.hpp"
#include "common/base/qr_code.hpp"

namespace snakepit::server {
namespace {

bool listens_everywhere(const Address& bound) { return bound.host == "0.0.0.0" || bound.host == "::"; }

bool in_container() {
  return std::filesystem::exists("/.dockerenv") || std::filesystem::exists("/run/.containerenv");
}

std::string link_to(const Config& config, const Address& address) {
  return fmt::format("{}://{}/", config.tls_cert.empty() ? "http" : "https", to_string(address));
}

}  // namespace

std::string shareable_link(const Config& config, const Address& bound) {
  if (!config.public_url.empty()) return config.public_url;
  if (is_loopback(bound.host)) return "";
  const std::string host = !listens_everywhere(bound) ? bound.host : in_container() ? "" : lan_address();
  return host.empty() ? "" : link_to(config, {host, bound.port});
}

std::string invitation(const Config& config, const Address& bound) {
  const std::string link = shareable_link(config, bound);
  if (link.empty() && listens_everywhere(bound)) {
    return fmt::format(
        "Play in a browser at {} with this machine's address. Set --public-url to get a QR code here.\n",
        link_to(config, {"ADDRESS", bound.port}));
  }
  if (link.empty()) return fmt::format("Play in a browser on this machine: {}\n", link_to(config, bound));
  std::string text = fmt::format("Play in a browser: {}\n", link);
  for (const std::string& line : qr_code_lines(link)) text += "\x1b[97;40m" + line + "\x1b[0m\n";
  return text;
}

}  // namespace snakepit::server
