// How a trusted proxy passes on its client's address: the PROXY protocol, or X-Forwarded-For.
#pragma once

#include <vector>

#include "common/base/address.hpp"
#include "server/session/client_address.hpp"

namespace snakepit::server {

struct ProxyHeader {
  enum class Status { Absent, Incomplete, Invalid, Complete };

  Status status = Status::Absent;
  std::size_t size = 0;
  std::optional<Address> client;  // Nothing for the proxy's own connections, such as health checks.
};

// Reads a header of version 1 or 2 from the first bytes of a connection.
ProxyHeader parse_proxy_header(std::string_view bytes);

// The last address in the header that is not a trusted proxy's: the ones before it are the client's own
// claims. Nothing if the header is empty or that entry is no IP address.
std::optional<std::string> forwarded_client(std::string_view x_forwarded_for,
                                            const std::vector<IpNetwork>& trusted);

}  // namespace snakepit::server
