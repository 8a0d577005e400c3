// Serves HTTP on threads of its own: one request a connection, each bounded in bytes and in time.
#pragma once

#include <functional>
#include <memory>

#include "common/base/address.hpp"
#include "common/protocol/basics.hpp"
#include "server/http/message.hpp"

namespace snakepit::server::http {

constexpr std::size_t kMaxRequestBytes = 8 * 1024;
constexpr std::size_t kMaxBodyBytes = 1024;
constexpr std::size_t kMaxPathBytes = 256;
// Past this, the oldest connection that keeps its thread waiting makes way.
constexpr std::size_t kMaxConnections = 128;
// To send a request, and again to take the reply.
constexpr Duration kPeerPatience = Seconds(5);

class Listener {
 public:
  // Called on many threads at once. It may throw Failure.
  using Handler = std::function<Reply(const Request&)>;

  // Takes the port. Throws std::runtime_error with a line that says what to do.
  explicit Listener(const Address& address, Duration patience = kPeerPatience);
  ~Listener();

  const Address& address() const;  // With the port that was picked for 0.

  void start(Handler handler);
  // Waits for the handlers that are running, and for no peer.
  void stop();

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace snakepit::server::http
