// What the game port serves over HTTP: the web client, its WebSocket, and browsers that another node relays.
// All calls are on the main thread.
#pragma once

#include "server/net/relay.hpp"
#include "server/session/relay_keys.hpp"

namespace snakepit::server::http {

class WebRoutes {
 public:
  // `public_url` may be empty. `node_trust` gives the authorities for dialling another node, or null without
  // TLS.
  WebRoutes(const RelayKeys& relay_keys, std::string public_url,
            std::function<std::shared_ptr<Trust>()> node_trust)
      : relay_keys_(relay_keys), public_url_(std::move(public_url)), node_trust_(std::move(node_trust)) {}

  // A GamePort::WebHandler.
  void handle(GamePort& port, const Request& request, HttpConnection& connection,
              std::optional<AdmissionResult>& admission) const;

 private:
  void accept_relay(GamePort& port, const Request& request, HttpConnection& connection,
                    std::optional<AdmissionResult>& admission) const;
  void upgrade(GamePort& port, const Request& request, HttpConnection& connection, const Address& client,
               AdmissionResult admission) const;
  void check_origin(const GamePort& port, const Request& request) const;

  const RelayKeys& relay_keys_;
  std::string public_url_;
  std::function<std::shared_ptr<Trust>()> node_trust_;
};

}  // namespace snakepit::server::http
