// Carries a browser's connection to the node that has its room. A browser can reach only the cluster's one
// public address, so it cannot follow a Redirect itself. Relays run on the main thread.
#pragma once

#include "common/tls/tls_client.hpp"
#include "server/net/game_port.hpp"

namespace snakepit::server {

struct RelayTarget {
  Address node;
  std::string key;               // The node's, from RelayKeys.
  std::shared_ptr<Trust> trust;  // Null without TLS.
  Address public_name;           // The node's certificate may name this instead of the node.
};

// Takes over a transport whose WebSocket handshake has been answered. Call it from that transport's
// on_bytes().
void start_relay(EventLoop& loop, http::HttpConnection::Detached browser, ConnectionSlot slot,
                 RelayTarget target);

}  // namespace snakepit::server
