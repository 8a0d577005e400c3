// Which server to dial, and what it takes to get in.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/base/address.hpp"

namespace snakepit {
struct Trust;
}

namespace snakepit::client {

// TLS and passwords as the user gave them. An empty field was not given.
struct Access {
  std::optional<bool> tls;
  std::string ca_file;
  std::string password;
  std::string room_password;
  std::string load_token;
};

struct Destination {
  Address address;
  std::shared_ptr<Trust> trust;  // Null for no TLS.
  std::string password;
  std::string load_token;
  std::optional<Address> node;  // A node of the server's cluster, to dial first.
  // Set to connect by WebSocket: the path of the web client, which starts and ends with a slash.
  std::optional<std::string> web_path;
  std::string source_ip;     // The local address to connect from, unless the kernel should choose.
  std::string proxy_header;  // A PROXY protocol line, to send before anything else.
};

}  // namespace snakepit::client
