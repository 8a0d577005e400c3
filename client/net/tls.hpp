// A client's side of TLS, as a filter between its session and its socket.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/base/address.hpp"

namespace asio {
class io_context;
}

namespace snakepit::client {

// The authorities that may vouch for a server. One serves any number of connections, on any thread.
struct Trust;

// Those in a PEM file or, with no file, the system's. Throws std::invalid_argument with a line that says what
// to do.
std::shared_ptr<Trust> load_trust(const std::string& ca_file);

class TlsFilter {
 public:
  // The certificate must name `node` or `first`, the address that the user gave. Bytes for the socket are
  // appended to `output`, which must outlive this.
  TlsFilter(asio::io_context& context, std::shared_ptr<Trust> trust, Address node, Address first,
            std::string& output);
  ~TlsFilter();

  // Takes bytes from the socket, or none to start the handshake, and returns what they say.
  std::string receive(std::string_view bytes);
  // Only once it is secure.
  void send(std::string_view plain);

  // The server has proved who it is.
  bool secure() const;
  // One line, once the connection is of no more use.
  const std::string& failure() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace snakepit::client
