// Carries a Session over TCP or WebSocket, with or without TLS, and dials again when the session asks.
// Nothing here blocks.
#pragma once

#include <memory>

#include "client/session/destination.hpp"
#include "common/base/time.hpp"

namespace snakepit::client {

class Loop;
class Session;

class Connection {
 public:
  // Starts dialling. The loop and the session must outlive this.
  Connection(Loop& loop, const Destination& server, Session& session);
  Connection(Loop& loop, Address address, Session& session)
      : Connection(loop, Destination{std::move(address)}, session) {}
  // Closes. What the session has sent, a last Leave included, still arrives. Not for the session's callbacks.
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // When TCP last connected.
  Time connected_at() const;
  // Stops or resumes reading, to act the part of a slow client.
  void set_reading(bool reading);

 private:
  class Dialer;
  std::shared_ptr<Dialer> dialer_;
};

}  // namespace snakepit::client
