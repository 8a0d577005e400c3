// A blocking client that does only what it is told, in the clear or under TLS.
#pragma once

#include <openssl/types.h>

#include <optional>

#include "common/protocol/framing.hpp"
#include "common/websocket/websocket_client.hpp"
#include "snakepit/v1/wire.pb.h"
#include "tests/support/process.hpp"

namespace snakepit::client {

class RawClient {
 public:
  // `address` is an IPv4 one. `from` is the address to dial from, if it matters.
  explicit RawClient(const std::string& address, const std::string& from = {});
  ~RawClient();
  RawClient(const RawClient&) = delete;
  RawClient& operator=(const RawClient&) = delete;

  // False if the handshake fails. `version` is the only one to offer, or 0 for any.
  bool secure(const std::string& ca_file, int version = 0);
  SSL* tls() const { return tls_; }

  // Asks for WebSocket, and returns the HTTP status. Each header ends with CRLF.
  int upgrade(const std::string& target, const std::string& headers = {});

  void send_bytes(std::string_view bytes);
  void send(const pb::ClientMessage& message) { send_bytes(frame(message)); }
  // Nothing once the connection has ended.
  std::optional<pb::ServerMessage> next();
  // All that comes until the connection ends.
  std::string rest();
  // The next message of this kind, or an Error, or else an empty one.
  pb::ServerMessage await(pb::ServerMessage::BodyCase kind);

  void say_hello(const std::string& name = {}, const std::string& password = {});
  // These return the server's answer.
  pb::ServerMessage greet(const std::string& name = {}, const std::string& password = {});
  pb::ServerMessage join(const std::string& room, const std::string& password = {});
  pb::RoomList rooms();
  bool answers_ping();

 private:
  bool read_more();

  std::string address_;
  int socket_;
  std::optional<WebSocketClient> websocket_;
  SSL* tls_ = nullptr;
  std::string input_;
};

// Waits until the server's log holds the text.
bool logs(Server& server, std::string_view text);

// The page of a server that has --http.
std::string http_page(Server& server, const std::string& path);

// Both lists of flags.
inline Arguments operator+(Arguments first, const Arguments& more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

}  // namespace snakepit::client
