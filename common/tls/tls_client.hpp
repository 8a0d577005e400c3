// The client's end of TLS: whom it trusts, and which names it accepts.
#pragma once

#include "common/base/address.hpp"
#include "common/tls/tls_filter.hpp"

namespace snakepit {

// The authorities that may sign a server's certificate. One serves any number of connections, on any thread.
struct Trust;

// Those in a PEM file or, with no file, the system's. Throws std::invalid_argument with a line that says what
// to do.
std::shared_ptr<Trust> load_trust(const std::string& ca_file);
// For a node that dials another: the system's authorities and the certificates of its own chain.
std::shared_ptr<Trust> load_node_trust(const std::string& own_chain_file);

// Whether the certificate names this host or IP address.
bool certifies(X509* certificate, const std::string& host);

class TlsClient {
 public:
  // The certificate must name `node` or `first`, the address that the user gave. Bytes for the socket are
  // appended to `output`, which must outlive this.
  TlsClient(const Trust& trust, Address node, Address first, std::string& output);

  // Takes bytes from the socket, or none to start the handshake, and returns the data in them.
  std::string receive(std::string_view bytes);
  // Only once it is secure.
  void send(std::string_view data) { output_ += filter_.encrypt(data); }

  // The server has proved who it is.
  bool secure() const { return secure_; }
  // One line, once the connection is of no more use.
  const std::string& failure() const { return failure_; }

 private:
  void check_name();
  std::string handshake_failure() const;

  TlsFilter filter_;
  Address node_;
  Address first_;
  std::string& output_;
  bool secure_ = false;
  std::string failure_;
};

}  // namespace snakepit
