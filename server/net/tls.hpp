// The server's side of TLS. Once a handshake is done, a session only turns bytes into bytes, so the transport
// keeps its one way of sending and its one bounded backlog.
#pragma once

#include <openssl/types.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace snakepit::server {

// A certificate chain and its key. Sessions keep what they need of it, so it can be replaced at any time.
class TlsCredentials {
 public:
  // Throws std::invalid_argument with a line that says which file is at fault.
  TlsCredentials(const std::filesystem::path& chain, const std::filesystem::path& key);

  bool in_date() const;
  // "valid from ... to ...".
  std::string validity() const;

 private:
  friend class TlsSession;
  std::shared_ptr<SSL_CTX> context_;
};

// For one thread at a time.
class TlsSession {
 public:
  enum class Step { Done, NeedsInput, NeedsRoom, Failed };

  struct Opened {
    std::string plain;
    std::string reply;  // TLS's own, to be sent before anything else.
    bool ended = false;
  };

  // The handshake reads and writes this non-blocking socket, and takes no byte that follows it.
  TlsSession(const TlsCredentials& credentials, int socket);

  Step shake();
  const char* failure() const { return failure_; }

  // After Step::Done. A session that has failed seals everything to nothing.
  Opened open(std::string_view sealed);
  std::string seal(std::string_view plain);
  std::string goodbye();

 private:
  std::string take_output();

  std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
  std::unique_ptr<int> chatter_ = std::make_unique<int>(0);  // OpenSSL holds its address.
  const char* failure_ = nullptr;
};

}  // namespace snakepit::server
