#include "server/app/invitation.hpp"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "common/base/qr_code.hpp"

namespace snakepit::server {
namespace {

bool listens_everywhere(const Address& bound) { return bound.host == "0.0.0.0" || bound.host == "::"; }

bool in_container() {
  return std::filesystem::exists("/.dockerenv") || std::filesystem::exists("/run/.containerenv");
}

// The IPv4 address of the first network interface that is up, or empty.
std::string lan_address() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return "";
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> interfaces(first, freeifaddrs);
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    return inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
                     text.size());
  }
  return "";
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
